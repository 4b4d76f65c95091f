import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { verifierKeyText } from '../../../src/core/audit/checkpoint.js';
import { SigningKey } from '../../../src/runtime/secrets/signing-key.js';
import { keyed, ok } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { useService } from '../../support/service.js';

const world = useService();
const folder = temporaryFolder();
const WIN = 'TS 9D KH 9C';
let made = 0;
let whole, middle, beforePlay, proof, key;

afterAll(() => removeFolder(folder));

function saved(content) {
  const file = join(folder, String(++made));
  writeFileSync(
    file,
    Array.isArray(content) ? content.map((line) => `${JSON.stringify(line)}\n`).join('') : content,
  );
  return file;
}

const booksOf = async (period) => ({
  rounds: await world.auditor.lines(`/v1/rounds/export?sandbox=true&${period}`),
  ledger: await world.auditor.lines(`/v1/ledger/export?sandbox=true&${period}`),
  ...(({ digest, openStakesAtEnd }) => ({ digest, openStakesAtEnd }))(
    await world.auditor.read(`/v1/reports/reconciliation?sandbox=true&${period}`),
  ),
});

const verify = ({ rounds, ledger }, ...flags) =>
  blackjack(['verify', saved(rounds), '--ledger', saved(ledger), ...flags]);
const verdict = (code, text) => ({ code, [code === 2 ? 'stderr' : 'stdout']: expect.stringMatching(text) });

beforeAll(async () => {
  const player = await world.signUp();
  const signedUp = await world.nextMoment();
  const session = await player.open();
  await player.deal(session, WIN, 'stand');
  await player.deal(session, '5S 9D 6H 9C TD');
  const from = await world.nextMoment();
  await ok(player.act(session, 'double'));
  await ok(
    world.operator.post(
      `/v1/players/${player.id}/transfers`,
      {
        type: 'grant',
        amount: 5,
        reference: 'é "🂡"',
      },
      keyed('a grant'),
    ),
  );
  await player.deal(session, WIN, 'stand');
  await player.deal(session, WIN);
  const to = await world.nextMoment();
  await ok(player.act(session, 'stand'));
  whole = await booksOf(`to=${await world.nextMoment()}`);
  middle = await booksOf(`from=${from}&to=${to}`);
  beforePlay = await booksOf(`to=${signedUp}`);
  await wholeJournal(world.auditor);
  proof = (await player.get(`/v1/rounds/${whole.rounds[2].id}/proof`)).text;
  key = (await world.auditor.read('/v1/journal/key')).verifierKey;
});

describe('--ledger and --digest', () => {
  test.each([
    ['the whole history', () => whole, '0 chips at stake in 0'],
    ['a period that cuts a round at each end', () => middle, '1000 chips at stake in 1'],
    ['a period with no rounds', () => beforePlay, 'Ledger: 1 entries'],
  ])("%s gives its reconciliation's digest", async (_, books, text) => {
    const run = await verify(books(), '--digest', books().digest);
    expect(run).toMatchObject(verdict(0, `${text}[^]*matches\nOK`));
    expect(run.stdout).toContain(`${books().openStakesAtEnd} chips at stake`);
  });

  test('a ledger that Windows has saved gives the same digest', async () => {
    const text = `\ufeff${JSON.stringify(whole.ledger, null, 2).replaceAll('\n', '\r\n')}`;
    const ledger = gzipSync(Buffer.from(text, 'utf16le'));
    expect(await verify({ ...whole, ledger }, '--digest', whole.digest)).toMatchObject(verdict(0, 'matches'));
  });

  test.each([
    [
      'a changed last payout',
      ({ ledger }) => ((ledger.at(-1).amount += 1), (ledger.at(-1).balanceAfter += 1)),
      'does not match.*payout 2001',
    ],
    ['a removed last payout', ({ ledger }) => ledger.pop(), 'does not match the ledger'],
    [
      'a removed grant',
      ({ ledger }) =>
        ledger.splice(
          ledger.findIndex(({ amount }) => amount === 5),
          1,
        ),
      'sequence: expected',
    ],
    ['a changed balance', ({ ledger }) => ledger[0].balanceAfter++, 'balanceAfter of entry 1'],
    [
      'balances that all add up, from below zero',
      ({ ledger }) => (ledger.shift(), ledger.forEach((entry) => (entry.balanceAfter -= 100_000))),
      'entry 2 leaves a balance of -1000',
    ],
    [
      'an entry dated before the one that it follows',
      ({ ledger }) => (ledger.at(-1).createdAt = ledger[0].createdAt),
      'expected a time after the entry before',
    ],
    [
      'a removed last round',
      ({ rounds }) => rounds.pop(),
      'no round in the file accounts for: bet -1000, payout 2000',
    ],
    ['a removed first round', ({ rounds }) => rounds.shift(), 'round 1 is missing'],
  ])('%s is a fault with no digest', async (_, change, message) => {
    const books = structuredClone(whole);
    change(books);
    expect(await verify(books)).toMatchObject(verdict(1, message));
  });

  test("only the digest shows a transfer's changed reference", async () => {
    const ledger = whole.ledger.map((entry) => ({ ...entry, reference: null }));
    expect(await verify({ ...whole, ledger })).toMatchObject(verdict(0, 'OK'));
    expect(await verify({ ...whole, ledger }, '--digest', whole.digest)).toMatchObject(verdict(1, 'DIFFERS'));
  });

  test.each([
    ['rounds as the ledger', () => ({ ...whole, ledger: whole.rounds }), 'line 1 is a round; --ledger needs'],
    ['CSV', () => ({ ...whole, ledger: 'playerId,sequence\n' }), 'is CSV.*ledger/export'],
    [
      'an amount as text',
      () => ({ ...whole, ledger: [{ ...whole.ledger[0], amount: '5' }] }),
      'line 1: amount',
    ],
    ['two empty files', () => ({ rounds: '', ledger: '' }), 'both files are empty'],
  ])('%s cannot be read', async (_, books, message) => {
    expect(await verify(books())).toMatchObject(verdict(2, message));
  });
});

describe('an empty file', () => {
  const NOTHING = { empty: '', blank: '\ufeff \r\n\r\n', 'an empty array': '[]\n', gzipped: gzipSync('') };
  const refusal = (file) => ({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(`${file}(: it)? is empty`),
  });

  test.each(Object.entries(NOTHING))(
    'that is %s is named, and nothing else is blamed',
    async (_, content) => {
      const file = saved(content);
      expect(await blackjack(['verify', saved(whole.rounds), '--ledger', file])).toEqual(refusal(file));
      expect(await blackjack(['verify', file, '--ledger', saved(whole.ledger)])).toEqual(refusal(file));
    },
  );

  test('is named beside a digest, a receipt or a proof, and as the proof', async () => {
    const [file, rounds, ledger] = [saved(''), saved(whole.rounds), saved(whole.ledger)];
    const transfers = saved(beforePlay.ledger);
    for (const args of [
      [rounds, '--ledger', file, '--digest', whole.digest],
      [file, '--ledger', ledger, '--digest', whole.digest],
      [file, '--ledger', transfers, '--receipt', whole.rounds[0].hash],
      [file, '--ledger', transfers, '--proof', saved(proof), '--verifier-key', key],
      [rounds, '--proof', file, '--verifier-key', key],
    ])
      expect(await blackjack(['verify', ...args])).toEqual(refusal(file));
    expect(await blackjack(['verify', rounds, '--ledger', '-'])).toEqual(refusal('standard input'));
  });

  test('passes where the period had only transfers, or its digest vouches for it', async () => {
    expect(await verify(beforePlay)).toMatchObject(verdict(0, 'OK'));
    const player = await world.signUp();
    const session = await player.open();
    const start = await world.nextMoment();
    await player.deal(session, 'TS TD 7H 9C');
    const staked = await world.nextMoment();
    await ok(player.act(session, 'stand'));
    const [lost, end] = [await world.nextMoment(), await world.nextMoment()];
    for (const [from, to, sizes] of [
      [start, staked, [0, 1]],
      [staked, lost, [1, 0]],
      [lost, end, [0, 0]],
    ]) {
      const books = await booksOf(`from=${from}&to=${to}`);
      expect([books.rounds.length, books.ledger.length]).toEqual(sizes);
      expect(await verify(books)).toMatchObject(verdict(2, 'empty.*--digest'));
      expect(await verify(books, '--digest', books.digest)).toMatchObject(verdict(0, 'matches\nOK'));
    }
  });
});

test.each([
  ['/v1/journal/export', 'an entry of the journal'],
  ['/v1/operator-log/export', 'an entry of the operator log'],
  ['/v1/rounds', 'a page of a list'],
  ['/v1/reports/reconciliation', 'a reconciliation'],
])('%s in place of either export is named', async (path, kind) => {
  const file = saved((await world.auditor.get(path)).text);
  for (const args of [[file], [saved(whole.rounds), '--ledger', file]])
    expect(await blackjack(['verify', ...args])).toMatchObject(verdict(2, `${file}: line 1 is ${kind};`));
});

describe('--proof', () => {
  const prove = (text, ...args) =>
    blackjack(['verify', '--proof', saved(text), '--verifier-key', key, ...args]);

  test('holds for its round alone, in an export, and by its receipt', async () => {
    const { id, hash } = whole.rounds[2];
    expect(await prove(proof, saved([whole.rounds[2]]))).toMatchObject(verdict(0, `round ${id} is entry`));
    expect(await prove(proof, saved(whole.rounds))).toMatchObject(verdict(0, `round ${id} is entry`));
    expect(await prove(proof, '--receipt', hash)).toMatchObject(verdict(0, `${hash} is entry`));
  });

  test('holds as Windows saves it', async () => {
    const text = Buffer.from(`\ufeff${proof.trim().replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await prove(text, '--receipt', whole.rounds[2].hash)).toMatchObject(verdict(0, 'is entry'));
  });

  test('fails for another round, another place, another key, and a changed round under its old hash', async () => {
    const one = saved([whole.rounds[2]]);
    const other = verifierKeyText(SigningKey.generate(key.split('+')[0]).verifier);
    expect(await prove(proof, saved([whole.rounds[1]]))).toMatchObject(verdict(1, 'does not lead'));
    expect(await prove(proof.replace(/index \d+/, 'index 0'), one)).toMatchObject(
      verdict(1, 'does not lead'),
    );
    expect(await prove(proof, one, '--verifier-key', other)).toMatchObject(verdict(1, 'not signed by'));
    expect(await prove(proof, saved([{ ...whole.rounds[2], deadline: 'x' }]))).toMatchObject(
      verdict(1, '\\[hash\\]'),
    );
  });

  test('an error reply is no proof', async () => {
    expect(await prove('{"code":"not-sealed"}', saved(whole.rounds))).toMatchObject(
      verdict(2, 'expected a proof.*not-sealed'),
    );
  });
});

test.each([
  [[], "argument 'file'"],
  [['-', '--digest', 'ab'.repeat(32)], 'needs --ledger'],
  [['-', '--proof', 'file'], 'go together'],
  [['-', '--ledger', '-'], 'only one file'],
])('verify %j is refused', async (args, message) => {
  expect(await blackjack(['verify', ...args])).toMatchObject(verdict(2, message));
});
