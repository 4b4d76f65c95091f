import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyed, ok, outcome } from '../../support/api.js';
import { ROOT } from '../../support/database.js';
import { useService } from '../../support/service.js';

const world = useService();
const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const LOW_PAIR = '2S 9D 2H 8C 3D 4D TS';

const moversOf = ({ events }) =>
  events.flatMap(({ tokenId, keyId, automaticBecause }) => tokenId ?? keyId ?? automaticBecause ?? []);
const tokenIdOf = async (player) =>
  (await player.read('/v1/players/me/tokens')).data.find(({ current }) => current).id;
const receiptOf = async ({ hash }) => (await world.auditor.lines(`/v1/rounds/export?hash=${hash}`))[0];
const statusOf = async (round) => (await world.auditor.verification(round)).status;

test('a receipt has the release, the paytables on offer, and what made each move', async () => {
  const { id: tableId } = await world.operator.table({ sideBets: ['perfectPairs'] });
  const player = await world.signUp();
  const phone = await world.operator.newToken(player, { keepOthers: true });
  const session = await player.open({ tableId });
  const bet = () =>
    player.bet(
      session,
      { bets: [{ amount: 100, sideBets: { perfectPairs: 10 } }], stackedCards: LOW_PAIR.split(' ') },
      keyed('bet'),
    );
  const first = await bet();
  await ok(phone.act(session, 'hit'));
  await ok(player.act(session, 'hit'));
  const { round } = await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));

  const receipt = await receiptOf(round);
  expect(receipt).toMatchObject(round);
  expect(receipt).toMatchObject({ formatVersion: 3, release: version, tournamentId: null });
  expect(round.table).toEqual({
    currency: null,
    paytables: { perfectPairs: { 'same-suit': 25, 'same-colour': 12, mixed: 6 } },
  });
  const own = await tokenIdOf(player);
  expect(moversOf(receipt)).toEqual([own, phone.tokenId, own, 'staff']);
  expect(await statusOf(round)).toBe('stacked');
  expect((await bet()).text).toBe(first.text);
});

test("others at a shared table see a token's id, which opens nothing, and never its secret or hash", async () => {
  const [ann, bob] = [await world.signUp(), await world.signUp()];
  const session = await ann.open({ shared: true });
  await ok(bob.sit(session));
  await ok(ann.bet(session));
  const seen = await bob.session(session);
  const id = await tokenIdOf(ann);
  expect(moversOf(seen.round)).toEqual([id]);
  for (const secret of [ann.token, hash('sha256', ann.token)])
    expect(JSON.stringify(seen)).not.toContain(secret);
  expect(await outcome(bob.delete(`/v1/players/me/tokens/${id}`))).toBe('404 not-found');
  expect(await outcome(world.anyone.get('/v1/players/me', { authorization: `Bearer ${id}` }))).toBe(
    '401 unauthorized',
  );
});

test('a round still verifies once its player is erased and its token gone', async () => {
  const player = await world.signUp();
  const id = await tokenIdOf(player);
  const { round } = await player.deal(await player.open(), LOW_PAIR, 'stand');
  await ok(world.operator.delete(`/v1/players/${player.id}`));
  expect([moversOf(await receiptOf(round)), await statusOf(round)]).toEqual([[id, id], 'stacked']);
});

test.each([
  "release = '9.9.9'",
  'release = NULL',
  "paytables = '[0,1]'",
  "paytables = 'damaged'",
  "events = replace(events, '@', '@key:')",
  'format_version = 1',
])('a stored round with %s fails its verification', async (change) => {
  const player = await world.signUp();
  const { round } = await player.deal(await player.open({ tableId: 'european' }), LOW_PAIR, 'stand');
  await world.tamper(`UPDATE rounds SET ${change} WHERE id = '${round.id}'`);
  expect(await statusOf(round)).toBe('failed');
});

test.each(['classic', 'european'])(
  'format 3 adds at most 52 bytes to a usual round at %s',
  async (tableId) => {
    const player = await world.signUp();
    const { round } = await player.deal(await player.open({ tableId }), LOW_PAIR, 'hit stand');
    const { rows } = await world.sql(`
    SELECT pg_column_size(release) + coalesce(pg_column_size(paytables), 0) + length(events)
           - length(regexp_replace(events, '@\\S+ ', '', 'g')) AS bytes FROM rounds WHERE id = '${round.id}'`);
    expect(rows[0].bytes).toBeLessThanOrEqual(52 + version.length - '0.0.0'.length);
  },
);
