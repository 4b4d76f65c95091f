import { ok } from '../support/api.js';
import { passes, useAuditors } from '../support/auditing.js';
import { embeddedDatabase } from '../support/database.js';
import { newSigningKey, recover, useCleanUps } from '../support/recovering.js';
import { enter, termsAt, untilUnderWay } from '../support/tournaments.js';

const newAuditor = useAuditors();
const { later, start } = useCleanUps();

test('a recovery gives an entrant a new shoe, with its chips and the rounds that it has left', async () => {
  const database = embeddedDatabase();
  later(database.drop);
  const before = await start(database.env);
  const terms = termsAt(new Date().toISOString(), { rounds: 50 });
  const tournament = await ok(before.operator.post('/v1/tournaments', terms));
  const entrant = await before.livePlayer();
  const left = await untilUnderWay(entrant, await enter(entrant, tournament));
  await before.stop();

  expect(await recover(database.env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Sessions closed: 1\n'),
  });

  const after = await start({ ...database.env, ...newSigningKey() });
  const player = after.operator.actingFor(entrant);
  const [old, successor] = [await player.session(left), await player.session({ id: 'current' })];
  const score = { chips: left.balance + old.round.seats[0].payout, roundsLeft: left.roundsLeft - 1 };
  expect(old.closedBecause).toBe('recovery');
  expect(successor).toMatchObject({
    status: 'open',
    balance: score.chips,
    roundsLeft: score.roundsLeft,
    round: null,
  });
  expect(successor.shoe.serverSeedHash).not.toBe(old.shoe.serverSeedHash);
  expect((await player.read(`/v1/tournaments/${tournament.id}`)).entry).toMatchObject({
    sessionId: successor.id,
    ...score,
  });

  expect((await player.play(successor)).roundsLeft).toBe(score.roundsLeft - 1);
  expect(await after.auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true });
  expect(await newAuditor()(after.url)).toMatchObject(passes());
});
