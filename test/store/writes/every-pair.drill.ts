import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Settings } from '../../../src/runtime/settings.js';
import { openDatabase } from '../../../src/store/maintenance/open-database.js';
import { Clock } from '../../../src/store/writes/clock.js';
import { Committer } from '../../../src/store/writes/committer.js';
import { freshDatabase, ROOT } from '../../support/database.js';
import { CONDITIONS, WRITES } from './kinds.js';

const KINDS = { ...CONDITIONS, ...WRITES };
const NAMES = Object.keys(KINDS);
/** The clock stands still, so that no change is refused for its age. */
const NOW = Date.now() + 600_000;
const ON_NO_ROW = { kind: 'end-token', hash: 'none' };

/** These cannot both be: the second needs the opposite of what the first asks. */
const CONTRADICTIONS = [
  'token-works finish-recovery',
  'replicas-silent settle-in',
  'not-recovering finish-recovery',
];

let place, database, committer, client;
const clock = new Clock();
const sql = (text) => database.connection.pool.query(text);

/** The pool drops a connection whose statement fails, and each new one would compile the functions again. */
async function keepOneConnection({ pool }) {
  client = await pool.connect();
  pool.query = (statement, values) => promisify(client.query).call(client, statement, values);
}

beforeAll(async () => {
  place = await freshDatabase();
  const settings = new Settings(place.env);
  database = await openDatabase(settings, () => {});
  if (!database.connection.embedded) await keepOneConnection(database.connection);
  await sql(
    `CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS $$ SELECT '${new Date(NOW).toISOString()}'::timestamptz $$`,
  );
  committer = new Committer(database, clock, settings);
});

afterAll(async () => {
  client?.release();
  await database.close();
  database = committer = undefined;
  await place.drop();
});

/** Makes the rows for one example of each kind, and gives the means to try them as one change. */
async function stage(...kinds) {
  const parts = kinds.map((kind) => ({ kind, ...KINDS[kind](randomUUID()) }));
  const given = parts.map((part) => part.given ?? '').join('');
  await sql(`UPDATE journal_head SET recovering = false WHERE recovering; ${given}`);
  const [conditions, writes] = [CONDITIONS, WRITES].map((list) => parts.filter(({ kind }) => kind in list));
  return {
    conditions,
    /** With one condition spoilt, or further writes. */
    async commit({ spoilt, more = [] } = {}) {
      const shaped = (part) => ({ kind: part.kind, ...part.fields, ...(part === spoilt && part.unlike) });
      const change = { conditions: conditions.map(shaped), writes: [...writes.map(shaped), ...more] };
      const result = await committer.commit({ ...change, decidedAt: NOW, at: new Date(NOW).toISOString() });
      return result === 'stale' ? 'refused' : 'accepted';
    },
    written: async () =>
      (await sql(`SELECT ARRAY[${writes.map((write) => write.written)}]::boolean[] AS each`)).rows[0].each,
    all: (value) => writes.map(() => value),
  };
}

test('there is an example of every kind that compiles', () => {
  const kindsIn = (...files) =>
    files.flatMap((file) =>
      readFileSync(join(ROOT, 'src/store/writes', file), 'utf8').match(/(?<=kind: ')[\w-]+/g),
    );
  expect(new Set(Object.keys(CONDITIONS))).toEqual(new Set(kindsIn('condition.ts')));
  expect(new Set(Object.keys(WRITES))).toEqual(new Set(kindsIn('write.ts', 'operator-log.ts')));
});

test.each(NAMES)('%s, with itself and each later kind, is written whole or refused', async (first) => {
  for (const second of NAMES.slice(NAMES.indexOf(first))) {
    const pair = `${first} ${second}`;
    const { conditions, commit, written, all } = await stage(first, second);
    if (CONTRADICTIONS.includes(pair)) {
      expect([pair, await commit().catch(() => 'refused'), await written()]).toEqual([
        pair,
        'refused',
        all(false),
      ]);
      continue;
    }
    const spoilt = conditions.findLast(({ unlike }) => unlike);
    const flaw = spoilt ? { spoilt } : { more: [ON_NO_ROW] };
    expect([pair, await commit(flaw), await written()]).toEqual([pair, 'refused', all(false)]);
    expect([pair, await commit(), await written()]).toEqual([pair, 'accepted', all(true)]);
  }
});

test('a change that is undone takes none of its batch with it', async () => {
  const [sound, flawed] = [await stage('move-chips'), await stage('move-chips')];
  const results = await Promise.all([sound.commit(), flawed.commit({ more: [ON_NO_ROW] })]);
  expect([results, await sound.written(), await flawed.written()]).toEqual([
    ['accepted', 'refused'],
    [true],
    [false],
  ]);
});

test("an account's sittings are not counted from a ledger that lacks an entry of the same batch", async () => {
  const accountId = randomUUID();
  await sql(WRITES['move-chips'](accountId).given);
  const { commit } = await stage();
  const bet = {
    kind: 'move-chips',
    accountId,
    type: 'bet',
    amount: -10,
    roundId: accountId,
    opensRound: true,
  };
  const count = { kind: 'count-sittings', accountId };
  expect(await commit({ more: [bet, count] })).toBe('refused');
  expect([await commit({ more: [bet] }), await commit({ more: [count] })]).toEqual(['accepted', 'accepted']);
  const { rows } = await sql(
    `SELECT sitting_wagered::integer AS wagered FROM accounts WHERE id = '${accountId}'`,
  );
  expect(rows).toEqual([{ wagered: 10 }]);
});

test('an unknown kind is an error, and nothing is written', async () => {
  const { conditions, commit, written } = await stage('funds', 'move-chips');
  await expect(commit({ more: [{ kind: 'mint-chips' }] })).rejects.toMatchObject({ sqlState: '20000' });
  conditions[0].kind = 'luck';
  await expect(commit()).rejects.toMatchObject({ sqlState: '20000' });
  expect(await written()).toEqual([false]);
});

describe('a log entry that asks for what a write found', () => {
  const transfer = (accountId, amount) => ({
    kind: 'move-chips',
    accountId,
    type: amount > 0 ? 'deposit' : 'withdrawal',
    amount,
  });

  async function logged(writesOf) {
    const [a, b, id] = [randomUUID(), randomUUID(), randomUUID()];
    await sql([a, b].map((account) => WRITES['move-chips'](account).given).join(''));
    const { commit } = await stage();
    const log = (findingsOf) => ({
      kind: 'log',
      id,
      action: 'transfer',
      subjectId: a,
      details: {},
      findingsOf,
    });
    await commit({ more: writesOf(a, b, log) });
    return (await sql(`SELECT before, after FROM operator_log WHERE id = '${id}'`)).rows[0];
  }

  test("gets that account's balances, across all its transfers", async () => {
    const entry = await logged((a, b, log) => [transfer(a, 7), transfer(a, 1), transfer(b, -7), log(a)]);
    expect(entry).toEqual({ before: { balance: 50 }, after: { balance: 58 } });
  });

  test('is an error before that write', async () => {
    await expect(logged((a, _, log) => [log(a), transfer(a, 7)])).rejects.toMatchObject({
      sqlState: 'P0002',
    });
  });

  test('is the only kind that gets it', async () => {
    expect(await logged((a, _, log) => [transfer(a, 7), log()])).toEqual({ before: null, after: null });
  });
});
