import { ok } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const LIMIT = 20_000;

/** Each a second older than the last. */
function copyBack({ id }, count) {
  const copies = (table, key) => `
    INSERT INTO ${table} SELECT copy.* FROM ${table} original, generate_series(1, ${count}) n,
      jsonb_populate_record(original, jsonb_build_object(
        '${key}', lpad(to_hex(${count} + 1 - n), 32, '0'), 'settled_at', original.settled_at - n * interval '1 second')) copy
     WHERE original.${key} = '${id}'`;
  return world.tamper(`${copies('rounds', 'id')}; ${copies('round_seats', 'round_id')}; ANALYZE`);
}

test('a report takes 20,000 rounds and refuses more, and a search goes on after a short page', async () => {
  const player = await world.signUp();
  const { round } = await player.deal(await player.open(), 'TS 9D 2H 8C', 'stand');
  await copyBack(round, LIMIT);

  const { status, body } = await player.get('/v1/players/me/skill');
  expect([status, body.detail]).toEqual([400, expect.stringContaining('at most 20000')]);
  expect(await player.read(`/v1/players/me/skill?to=${round.settledAt}`)).toMatchObject({
    rounds: LIMIT,
    mistakes: LIMIT,
    net: -1000 * LIMIT,
    commonMistakes: [{ hand: 'hard 12', upcard: 9, count: LIMIT }],
  });

  const first = await ok(player.get('/v1/rounds?mistake=false'));
  expect(first).toEqual({ data: [], nextCursor: expect.any(String) });
  const rest = await player.read(`/v1/rounds?mistake=true&cursor=${first.nextCursor}`);
  expect(rest).toMatchObject({ data: [{ id: '00000000-0000-0000-0000-000000000001' }], nextCursor: null });
}, 300_000);
