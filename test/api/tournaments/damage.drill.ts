import { eventually } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { enter, HOUR, tournamentsOf } from '../../support/tournaments.js';

const world = useService({ LOG_LEVEL: 'silent' });
const { create, end } = tournamentsOf(world);

test('a session that cannot be read holds the prizes up for an hour, and then counts as it stood', async () => {
  const [tournament, sound, unlucky] = [
    await create(),
    await world.livePlayer(500),
    await world.livePlayer(500),
  ];
  const [session, damaged] = [await enter(sound, tournament), await enter(unlucky, tournament)];
  await world.sql('UPDATE sessions SET state = left(state, 40) WHERE id = $1', [damaged.id]);

  await world.passTime(HOUR + 1);
  await eventually(async () => (await sound.session(session)).status === 'closed');
  expect((await sound.read(`/v1/tournaments/${tournament.id}`)).status).toBe('running');

  await world.passTime(HOUR + 1);
  expect(await end(tournament)).toMatchObject(Array(2).fill({ rank: 1, chips: 9700, prize: 500 }));
  expect(await world.auditor.all(`/v1/operator-log?subjectId=${damaged.id}`)).toMatchObject([
    { action: 'session-closed', details: { unreadable: true } },
  ]);
});
