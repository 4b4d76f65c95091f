import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { bodyOf, freshKey, ok, outcome } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { ROOT } from '../../support/database.js';
import { useService } from '../../support/service.js';

const world = useService();

test.each([
  ['José Núñez', 'jose', 'NUNEZ', 'jose  nunez'],
  ['ΝΙΚΟΣ', 'νικος', 'Νίκος', 'νικοσ'],
  ['Işık', 'IŞIK', 'isik'],
  ['İpek', 'ipek', 'IPEK'],
  ['Zoe\u0308', 'Zo\u00eb'],
  ["Łukasz O'Brien", 'lukasz', 'O’Brien', 'obrien'],
  ['Иван Семёнов', 'иван', 'СЕМЕНОВ'],
  ['Jörg Straße', 'STRASSE', 'jorg'],
  ['Søren Ærø', 'soren aero'],
  ['Đặng Thị', 'dang thi'],
  ['Jean‑Luc\u00a0Picard', 'jean-luc picard', 'jean luc'],
  ['ＦＵＬＬ ﬁnn', 'full finn'],
  ['王小明', '小明'],
  ['山田 太郎', '山田太郎'],
])('%s is found as people type it, and nobody else is', async (name, ...typed) => {
  const { id } = await world.livePlayer(0, name);
  for (const text of typed) {
    const found = await world.operator.all(`/v1/players?name=${encodeURIComponent(text)}`);
    expect([text, found.map((player) => [player.id, player.name])]).toEqual([text, [[id, name]]]);
  }
});

test('a search goes past pages of names that do not match, and skips none that do', async () => {
  await world.sql(`WITH made AS (INSERT INTO players (id, name, created_at)
    SELECT gen_random_uuid(), CASE WHEN n % 500 = 0 THEN 'Rénée ' ELSE 'Other ' END || n, now() FROM generate_series(1, 3500) n
    RETURNING id) INSERT INTO accounts SELECT id, id, 'sandbox' FROM made`);
  expect(await world.operator.all('/v1/players?name=renee&limit=2')).toHaveLength(7);
});

test('any printable client seed is stored as it was sent, and its rounds verify', async () => {
  const player = await world.signUp();
  const session = await player.open();
  const seeds = [
    '0.8123',
    'ab+/cd==',
    ' my lucky seed! ',
    'a:1',
    '"serverSeed":"x"\\',
    '=1+1',
    'Zoe\u0308 🎲',
    '🎲'.repeat(32),
  ];
  for (const clientSeed of seeds) {
    const { round } = await player.play(session, { clientSeed });
    expect((await player.read(`/v1/rounds/${round.id}`)).shoe.clientSeed).toBe(clientSeed);
    expect((await player.verification(round)).status).toBe('verified');
  }
  const input = (await player.get('/v1/rounds/export')).text;
  const python = spawnSync('python3', [join(ROOT, 'docs/verify_cards.py')], { input, encoding: 'utf8' });
  if (!python.error) expect(python.stdout).toContain(`The cards of ${seeds.length} rounds`);
  for (const clientSeed of [
    'a,b',
    '',
    'a\nb',
    'a\u0000',
    '\ud800',
    'a\u2028',
    'x'.repeat(65),
    '🎲'.repeat(33),
  ])
    expect(await outcome(player.bet(session, { clientSeed }))).toBe('400 invalid-request');
});

test("a full table's longest seeds pass verify", async () => {
  const player = await world.signUp();
  let view = await player.open({ shared: true });
  for (let seat = 2; seat <= 7; seat++) await ok(player.sit(view));
  for (let seat = 1; seat <= 7; seat++)
    view = await ok(player.bet(view, { bets: [{ amount: 100, seat }], clientSeed: '🎲'.repeat(32) }));
  await player.finish(view);
  const { text } = await player.get(`/v1/rounds/export?sessionId=${view.id}`);
  expect(await blackjack(['verify', '-'], {}, text)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 verified'),
  });
});

test.each([
  [['T', 'T', '6', '7'], 'TC 6H', 'TD'],
  [[10, '10', 6, 'k'], 'TC 6H', 'TD'],
  [['1', 'q♠', ' 5 ♥️', '9d'], 'AC 5H', 'QS'],
])('stackedCards %j deals %s against %s', async (stackedCards, hand, upcard) => {
  const player = await world.signUp();
  const { round } = await ok(player.bet(await player.open(), { stackedCards }));
  expect([round.seats[0].hands[0].cards.join(' '), round.dealer.cards]).toEqual([hand, [upcard]]);
});

test('a refusal names the cause', async () => {
  const player = await world.signUp();
  const session = await player.open();
  const transfer = (body) => world.operator.post(`/v1/players/${player.id}/transfers`, body, freshKey());
  const cases = [
    [() => transfer({ type: 'deposit', amount: '1500' }), /amount is in quotes/],
    [() => transfer({ type: 'withdrawal', all: 'true' }), /all is in quotes/],
    [() => transfer({ type: 'deposit', amount: 5, reference: 41 }), /reference lacks the quotes/],
    [() => transfer({ type: 'deposit', amount: 1.5 }), /amount must be a whole number/],
    [() => player.bet(session, { bets: [{ amount: '100' }] }), /amount is in quotes/],
    [() => player.bet(session, { bets: { amount: 100 } }), /bets lacks the square brackets/],
    [() => player.bet(session, { clientSeed: 0.8123 }), /clientSeed lacks the quotes/],
    [() => player.bet(session, { stackedCards: ['T', 'X'] }), /index 1/],
    [() => player.patch('/v1/players/me/limits', { maxStake: '200' }), /maxStake is in quotes/],
    [() => player.get('/v1/rounds?limit=many'), /limit must be a whole number/],
  ];
  for (const [send, cause] of cases) expect((await bodyOf(send())).detail).toMatch(cause);
});

test('a player who cannot afford a move is told what it can do instead', async () => {
  const player = await world.signUp();
  await ok(world.operator.transfer(player, 'withdrawal', 99_850));
  const session = await player.open();
  const detailOf = async (request) => (await bodyOf(request)).detail;
  expect(await detailOf(player.bet(session))).toMatch(/at most 150/);
  await player.deal(session, '5S TD 5H TC', '', { bets: [{ amount: 100 }] });
  for (const action of ['double', 'split'])
    expect(await detailOf(player.act(session, action))).toMatch(
      /is 50\. Choose from hit, stand, surrender\.$/,
    );
  await ok(player.act(session, 'stand'));
  expect(await detailOf(player.bet(session, { bets: [{ amount: 100 }] }))).toMatch(
    /smallest stake is 100.*refill/,
  );
});
