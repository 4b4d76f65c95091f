import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { hashRound } from '../../src/core/audit/receipt.js';
import { ok } from '../support/api.js';
import { blackjack } from '../support/command.js';
import { BIN, removeFolder, ROOT, temporaryFolder } from '../support/database.js';
import { launch } from '../support/process.js';
import { useService } from '../support/service.js';
import { EDITS, playHistory } from '../support/tampering.js';

const world = useService();
let player, file, index, total;

beforeAll(async () => {
  player = await world.signUp();
  ({ index } = await playHistory(player, await player.open()));
  const { id } = await world.operator.table({ rules: { decks: 1, penetrationPercent: 90 } });
  const lasting = await player.open({ tableId: id });
  for (let played = 0; played < 8; played++)
    await player.play(lasting, { bets: Array(7).fill({ amount: 100 }) });
  await ok(player.delete(`/v1/sessions/${lasting.id}`));
  await player.play(await player.open({ tableId: 'las-vegas' }));
  await player.deal(await player.open(), 'AS 6D KH 9C');
  file = (await player.get('/v1/rounds/export')).text;
  total = rounds().length;
});

const rounds = () =>
  file
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const ndjson = (list) => list.map((round) => `${JSON.stringify(round)}\n`).join('');
const verify = (input, ...flags) => blackjack(['verify', '-', ...flags], {}, input);
const reversedKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test.each([
  ['as exported', () => file],
  ['with CRLF, a byte-order mark and blank lines', () => `\ufeff${file.replaceAll('\n', '\r\n\r\n')}`],
  ['as UTF-16 from PowerShell', () => Buffer.from(`\ufeff${file.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['as big-endian UTF-16', () => Buffer.from(`\ufeff${file}`, 'utf16le').swap16()],
  [
    'with reordered keys',
    () =>
      rounds()
        .map((round) => JSON.stringify(round, reversedKeys))
        .join('\n'),
  ],
  ['with a field from a later release', () => ndjson(rounds().map((round) => ({ ...round, added: '{"\\' })))],
  ['gzipped', () => gzipSync(file)],
  ['as a pretty-printed array', () => JSON.stringify(rounds(), null, 2)],
])('an export %s verifies', async (_, input) => {
  const { code, stdout } = await verify(input());
  expect([code, stdout]).toEqual([
    0,
    expect.stringContaining(`Rounds: ${total} (${total - 2} verified, 1 pending, 1 stacked, 0 failed)`),
  ]);
});

test('a pretty-printed single round verifies from a file', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'one.json'), JSON.stringify(rounds()[0], null, 2));
  expect((await blackjack(['verify', join(folder, 'one.json')])).code).toBe(0);
  expect(await blackjack(['verify', join(folder, 'none.json')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no such file'),
  });
  removeFolder(folder);
});

const FILE_EDITS = {
  ...EDITS,
  rule: ['hash', (round) => (round.table.rules.maxHands = 2)],
  'shoe size': ['cards', (round) => (round.shoe.firstCard = 1e15)],
};

test.each(Object.keys(FILE_EDITS))('a changed %s is caught, with its line and reason', async (name) => {
  const [check, edit] = FILE_EDITS[name];
  const list = rounds();
  edit(list[index]);
  const { code, stdout } = await verify(ndjson(list));
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(
      `line ${index + 1}: round ${list[index].id} failed: .*\\[${check}\\] .*expected.*found`,
    ),
  ]);
  expect(stdout).toContain('1 failed');
});

test.each([
  ['removed', (list) => list.toSpliced(1, 1), /line 2: .*round 2 is missing/, 0],
  ['repeated', (list) => list.toSpliced(1, 0, list[0]), /line 2: .*round 1 is repeated/, 1],
  ['reordered', (list) => [list[1], list[0], ...list.slice(2)], /line 2: .*round 1 comes after round 2/, 1],
])('a %s round breaks the chain', async (_, change, message, codeAllowingGaps) => {
  const input = ndjson(change(rounds()));
  expect(await verify(input)).toMatchObject({ code: 1, stdout: expect.stringMatching(message) });
  expect((await verify(input, '--allow-gaps')).code).toBe(codeAllowingGaps);
});

test('a filtered export says how its gaps are accepted', async () => {
  const { text } = await player.get(`/v1/rounds/export?from=${rounds()[1].settledAt}`);
  expect(await verify(text)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('--allow-gaps accepts them'),
  });
  expect(await verify(text, '--allow-gaps')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('gaps were accepted'),
  });
});

test('a round that was changed and hashed again breaks the next link, and its receipt is gone', async () => {
  const list = rounds();
  const receipt = list[index].hash;
  expect((await verify(file, '--receipt', receipt.toUpperCase())).code).toBe(0);
  EDITS.time[1](list[index]);
  list[index].hash = hashRound(list[index]);
  expect((await verify(ndjson(list))).stdout).toMatch(`line ${index + 2}: session`);
  expect(await verify(ndjson(list.slice(0, index + 1)), '--receipt', receipt)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('MISSING'),
  });
});

test.each([
  ['an empty file', () => '', /empty/],
  ['an empty array', () => '[]', /empty/],
  ['a file cut short', () => file.slice(0, -40), /cut short/],
  ['a cut gzip', () => gzipSync(file).subarray(0, 900), /gzip data is damaged/],
  ['the CSV', async () => (await player.get('/v1/rounds/export?format=csv')).text, /is CSV.*format=ndjson/],
  ['the ledger', async () => (await player.get('/v1/ledger/export')).text, /ledger entry/],
  ['an error reply', async () => (await world.anyone.get('/v1/rounds/export')).text, /unauthorized/],
  ['a newer format', () => ndjson([{ ...rounds()[0], formatVersion: 99 }]), /upgrade/],
])('%s is unreadable', async (_, input, message) => {
  expect(await verify(await input())).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test.each([
  [0, () => file],
  [1, () => ndjson(rounds().slice(1))],
])('with nobody reading its output, it still exits %i, and with no stack', async (code, input) => {
  const run = launch([BIN, 'verify', '-']);
  run.child.stdout.destroy();
  run.child.stdin.end(input());
  expect(await run.ended).toMatchObject({ code, stderr: '' });
});

test('a round whose id cannot be printed fails with no stack', async () => {
  expect(await verify('{"formatVersion":1,"id":{"toString":0}}')).toMatchObject({ code: 1, stderr: '' });
});

const hasPython = spawnSync('python3', ['--version']).status === 0;
if (!hasPython) console.warn('SKIPPED: the Python verifier, because python3 is not installed.');

(hasPython ? describe : describe.skip)('the Python verifier', () => {
  const run = (input) =>
    spawnSync('python3', [join(ROOT, 'docs/verify_cards.py')], { input, encoding: 'utf8', timeout: 20_000 });
  const edited = (edit) => {
    const list = rounds();
    edit(list[index]);
    return ndjson(list);
  };

  test('agrees on a real export', () => {
    expect(run(file)).toMatchObject({ status: 0, stdout: expect.stringContaining(`${total - 2} rounds`) });
  });

  test.each([
    ['a changed card', () => edited(EDITS.card[1]), /round \S+ fails/],
    ['an empty file', () => '', /Nothing was checked/],
    ['only pending and stacked rounds', () => ndjson(rounds().slice(-2)), /Nothing was checked/],
    [
      'a round with no cards',
      () =>
        edited((round) => (round.events = round.events.filter(({ type }) => type === 'hole-card-revealed'))),
      /fails/,
    ],
    ['a shoe with no decks', () => edited((round) => (round.table.rules.decks = 0)), /fails/],
    ['a place beyond the shoe', () => edited(FILE_EDITS['shoe size'][1]), /fails/],
    ['a line that is no round', () => `${file}{}`, /line \d+ is not a round/],
    ['CSV', () => 'id,number\n', /line 1 is not a round/],
  ])('refuses %s in one line', (_, input, message) => {
    const { status, stderr } = run(input());
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  });
});
