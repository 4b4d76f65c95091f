import { readFileSync } from 'node:fs';
import {
  isSignedBy,
  parseCheckpoint,
  parseVerifierKey,
  verifierKeyText,
} from '../../../src/core/audit/checkpoint.js';
import { Frontier } from '../../../src/core/audit/merkle.js';
import { SigningKey } from '../../../src/runtime/secrets/signing-key.js';
import { callersOf, ok } from '../../support/api.js';
import { filesIn, useArchives } from '../../support/archives.js';
import { fails, passes, useAuditors } from '../../support/auditing.js';
import { freshDatabase } from '../../support/database.js';
import { wholeJournal } from '../../support/journal.js';
import { serveHere } from '../../support/service.js';

const TABLES =
  'rounds round_seats revealed_seeds sessions ledger operator_log journal journal_tree journal_head'.split(
    ' ',
  );
const newAuditor = useAuditors();
const newArchive = useArchives();
let database, service, world, player, rounds, lasting, won;

const tamper = (text) =>
  service.database.connection.pool.query(
    `BEGIN; SET LOCAL session_replication_role = replica; ${text}; COMMIT`,
  );
const sealed = () => wholeJournal(world.auditor);

/** A service that has just started signs whatever it finds. */
async function restart(env) {
  await service?.stop();
  service = await serveHere({ ...database.env, ...env });
  world = callersOf(service.url);
}

beforeAll(async () => {
  database = await freshDatabase();
  await restart();
  player = await world.livePlayer();
  const session = await player.open();
  rounds = [];
  while (rounds.length < 3 || !(won = rounds.find(({ seats }) => seats[0].payout > 0)))
    rounds.push((await player.play(session)).round);
  await ok(world.operator.patch('/v1/tables/las-vegas', { live: true }));
  lasting = await player.play(await player.open({ tableId: 'las-vegas' }));
  await ok(player.delete(`/v1/sessions/${lasting.id}`));
  await ok(world.operator.transfer(player, 'deposit', 777));
  await sealed();
  await tamper(TABLES.map((name) => `CREATE TABLE saved_${name} AS TABLE ${name}`).join(';'));
});

const undo = () =>
  tamper(TABLES.map((name) => `DELETE FROM ${name}; INSERT INTO ${name} TABLE saved_${name}`).join(';'));
afterEach(undo);

afterAll(async () => {
  await service?.stop();
  await database?.drop();
  service = undefined;
});

const inventedEntry = (type, amount, roundId) => `
  INSERT INTO ledger (player_id, sequence, type, amount, balance_after, round_id, created_at)
  SELECT player_id, sequence + 1, '${type}', ${amount}, balance_after + ${amount}, ${roundId}, created_at FROM ledger WHERE amount = 777`;

test.each(
  Object.entries({
    'a removed round': () => [
      `DELETE FROM rounds WHERE id = '${rounds[1].id}'`,
      `round with hash ${rounds[1].hash} has been removed[^]*round 2 is missing[^]*round ${rounds[1].id}`,
    ],
    'a removed whole session, with its ledger entries': () => [
      `DELETE FROM ledger WHERE round_id = '${lasting.round.id}'; DELETE FROM rounds WHERE session_id = '${lasting.id}';
       DELETE FROM sessions WHERE id = '${lasting.id}'`,
      `round with hash ${lasting.round.hash} has been removed`,
    ],
    'a round removed from the journal alone': () => [
      `DELETE FROM journal WHERE subject_id = '${rounds[1].id}'`,
      `entry \\d+ is missing from the journal[^]*not those that were signed[^]*round ${rounds[1].id}`,
    ],
    'a payout changed in its round': () => [
      `UPDATE rounds SET events = events || '0' WHERE id = '${won.id}'`,
      `round ${won.id} failed: \\[replay\\]`,
    ],
    'a payout changed in the ledger, with the balances after it': () => [
      `UPDATE ledger SET amount = amount + 10 WHERE round_id = '${won.id}' AND type = 'payout';
       UPDATE ledger SET balance_after = balance_after + 10
        WHERE sequence >= (SELECT max(sequence) FROM ledger WHERE round_id = '${won.id}')`,
      `round ${won.id} does not match the ledger: .*payout ${won.seats[0].payout + 10}`,
    ],
    'a removed payout': () => [
      `DELETE FROM ledger WHERE round_id = '${won.id}' AND type = 'payout'`,
      `round ${won.id} does not match the ledger`,
    ],
    'a changed running balance': () => [
      `UPDATE ledger SET balance_after = 5 WHERE sequence = 2`,
      `player ${player.id}: balanceAfter of entry 2: expected 99000, found 5`,
    ],
    'a removed deposit': () => [
      `DELETE FROM ledger WHERE amount = 777`,
      'transfer with hash \\w+ has been removed',
    ],
    "a deposit's changed reference": () => [
      `UPDATE ledger SET reference = 'other' WHERE amount = 777`,
      `deposit \\d+ of player ${player.id} has changed`,
    ],
    'an invented deposit': () => [
      inventedEntry('deposit', 5000, null),
      `transfer \\d+ of player ${player.id} .*deposit 5000`,
    ],
    'an invented stake on a settled round': () => [
      inventedEntry('double', -10, `'${won.id}'`),
      `round ${won.id} .*double -10`,
    ],
    'an invented stake on no round': () => [
      inventedEntry('bet', -10, 'player_id'),
      `round ${player.id} .*bet -10`,
    ],
    'an edited operator action': () => [
      `UPDATE operator_log SET reason = 'Approved' WHERE action = 'transfer'`,
      `action transfer on ${player.id} has changed`,
    ],
    'a withheld seed': () => [
      'DELETE FROM revealed_seeds',
      `session ${lasting.id} is closed, and the seed of shoe 1 is withheld from round ${lasting.round.id}`,
    ],
  }),
)('%s is named', async (_, make) => {
  const [statements, message] = make();
  await tamper(statements);
  expect(await newAuditor()(world.url)).toMatchObject(fails(message));
});

test('a fault among rows that were passed is found from the start, and then by every run until it is put right', async () => {
  const audit = newAuditor();
  expect(await audit(world.url)).toMatchObject(passes());
  await tamper(`DELETE FROM ledger WHERE amount = 777`);
  expect(await audit(world.url, '--from-start')).toMatchObject(fails('has been removed'));
  expect(await audit(world.url)).toMatchObject(fails('has been removed'));
  await undo();
  expect(await audit(world.url)).toMatchObject(passes());
});

test("a changed journal's id is explained", async () => {
  const audit = newAuditor();
  await audit(world.url);
  await tamper('UPDATE journal_head SET journal_id = gen_random_uuid()');
  expect(await audit(world.url)).toMatchObject(fails('restored from a backup'));
});

test('a new key is a fault until the auditor gives it', async () => {
  const audit = newAuditor();
  await audit(world.url);
  const key = SigningKey.generate('new.example');
  await restart({ SIGNING_KEY: key.privateText() });
  expect(await audit(world.url)).toMatchObject(fails('is not signed by'));
  expect(await audit(world.url, '--verifier-key', verifierKeyText(key.verifier))).toMatchObject(
    passes('Pinned'),
  );
  expect(await audit(world.url)).toMatchObject(passes('New entries: 0 '));
});

test('an archive goes on under a new key once it is given, and is then audited with that key', async () => {
  await restart();
  const [archive, audit] = [newArchive(), newAuditor()];
  await archive(world.url);
  expect(await audit(archive.folder)).toMatchObject(passes('Pinned'));
  const key = SigningKey.generate('new.example');
  const given = ['--verifier-key', verifierKeyText(key.verifier)];
  await restart({ SIGNING_KEY: key.privateText() });
  expect(await archive(world.url)).toMatchObject(fails('is not signed by'));
  expect(await archive(world.url, ...given)).toMatchObject(passes('Pinned'));
  expect(await audit(archive.folder)).toMatchObject(fails('is not signed by'));
  expect(await audit(archive.folder, ...given)).toMatchObject(passes('Pinned'));
});

describe('a history that is rewritten with fresh hashes', () => {
  beforeEach(() => restart());

  async function rewrite() {
    await tamper(`
      UPDATE operator_log SET reason = 'Approved';
      INSERT INTO journal_pending (at, subject_id, sequence, type, hash)
      SELECT at, subject_id, sequence, type, CASE type WHEN 'round' THEN hash END FROM journal ORDER BY index;
      DELETE FROM journal; DELETE FROM journal_tree; UPDATE journal_head SET size = 0, signed_size = 0`);
    await sealed();
  }

  async function expectFork(audit) {
    const run = await audit(world.url);
    expect(run).toMatchObject(fails('the history was rewritten or cut short'));
    const evidence = JSON.parse(readFileSync(/saved in (.*)/.exec(run.stdout)[1], 'utf8'));
    const key = parseVerifierKey((await world.auditor.read('/v1/journal/key')).verifierKey);
    const notes = [evidence.earlier.checkpoint, evidence.later.checkpoint];
    for (const note of notes) expect(await isSignedBy(note, key)).toBe(true);
    return [...notes.map(parseCheckpoint), evidence.subtrees];
  }

  test('and signed again with the real key gives two checkpoints that disagree', async () => {
    const audit = newAuditor();
    await audit(world.url);
    await rewrite();
    await restart();
    expect(await newAuditor()(world.url)).toMatchObject(passes());
    const [earlier, later] = await expectFork(audit);
    expect([later.size, later.root === earlier.root]).toEqual([earlier.size, false]);
  });

  test("adds nothing to an archive, and a new archive of it fails against the auditor's state", async () => {
    const [archive, audit] = [newArchive(), newAuditor()];
    await archive(world.url);
    await audit(archive.folder);
    const before = filesIn(archive.folder);
    await rewrite();
    await restart();
    await expectFork(archive);
    expect(filesIn(archive.folder)).toMatchObject(before);
    const afresh = newArchive();
    expect(await afresh(world.url)).toMatchObject(passes());
    expect(await audit(afresh.folder)).toMatchObject(fails('the history was rewritten'));
  });

  test('is caught after a first run that had a fault', async () => {
    const audit = newAuditor();
    await tamper(`UPDATE operator_log SET reason = 'Approved'`);
    expect(await audit(world.url)).toMatchObject(fails('has changed'));
    await rewrite();
    await restart();
    await expectFork(audit);
  });

  test('and cut short is caught', async () => {
    const audit = newAuditor();
    await audit(world.url);
    await tamper(
      'UPDATE journal_head SET size = size - 2, signed_size = 0; DELETE FROM journal WHERE index >= (SELECT size FROM journal_head)',
    );
    expect(await audit(world.url)).toMatchObject(fails('contradicts a checkpoint that it signed'));
    await restart();
    const [earlier, later] = await expectFork(audit);
    expect(later.size).toBe(earlier.size - 2);
  });

  test('and has grown since gives hashes that show the disagreement', async () => {
    const audit = newAuditor();
    await audit(world.url);
    await rewrite();
    await restart();
    await world.livePlayer();
    await sealed();
    const [earlier, later, subtrees] = await expectFork(audit);
    const tree = new Frontier();
    const roots = new Map(
      subtrees.map(({ start, end, hash }) => (tree.append(hash, end - start), [end, tree.root])),
    );
    expect(roots.get(later.size)).toBe(later.root);
    expect([roots.has(earlier.size), roots.get(earlier.size) === earlier.root]).toEqual([true, false]);
  });
});
