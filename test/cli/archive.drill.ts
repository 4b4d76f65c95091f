import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callersOf, ok } from '../support/api.js';
import { filesIn, forge, linesOf, manifestOf, useArchives } from '../support/archives.js';
import { fails, passes, throughRelay, useAuditors } from '../support/auditing.js';
import { blackjack } from '../support/command.js';
import { freshDatabase } from '../support/database.js';
import { wholeJournal } from '../support/journal.js';
import { AUDITOR_KEY } from '../support/process.js';
import { serveHere } from '../support/service.js';

const newArchive = useArchives();
const newAuditor = useAuditors();
let database, service, world, player, deep, first, kept, verifierKey, pendingId;

const auditFiles = (folder, state = newAuditor().state, key = verifierKey) =>
  blackjack(['audit', folder, '--state', state, '--verifier-key', key]);
const tamper = (text) =>
  service.database.connection.pool.query(
    `BEGIN; SET LOCAL session_replication_role = replica; ${text}; COMMIT`,
  );
const ndjson = async (path) =>
  (await (await fetch(service.url + path, { headers: { authorization: `Bearer ${AUDITOR_KEY}` } })).text())
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** `first` has a round whose seed is secret. `kept` goes on from it, with that seed and a round under way. */
beforeAll(async () => {
  database = await freshDatabase();
  service = await serveHere(database.env);
  world = callersOf(service.url);
  ({ verifierKey } = await ok(world.auditor.get('/v1/journal/key')));
  player = await world.livePlayer();
  await ok(world.operator.patch(`/v1/players/${player.id}`, { name: 'Zoë Erasable' }));
  await ok(player.patch('/v1/players/me/limits', { maxStake: 5000 }));
  const session = await player.open();
  for (let round = 0; round < 3; round++) await player.play(session);
  await ok(world.operator.patch('/v1/tables/las-vegas', { live: true }));
  deep = await player.open({ tableId: 'las-vegas' });
  pendingId = (await player.play(deep)).round.id;
  kept = newArchive();
  expect(await kept(service.url)).toEqual(passes('Pinned the verifier key'));
  first = newArchive(kept);

  await ok(player.delete(`/v1/sessions/${deep.id}`));
  await ok(world.operator.transfer(player, 'deposit', 777));
  await player.play(session);
  while ((await ok(player.bet(session))).round.settledAt);
  expect(await kept(service.url)).toEqual(passes('Kept 1 seeds'));
});

afterAll(async () => {
  await service?.stop();
  await database?.drop();
});

describe('blackjack archive', () => {
  test('keeps the journal, the ledger, the seeds and the checkpoints, each once', async () => {
    const brief = ({ index, type, hash }) => ({ index, type, hash });
    expect(linesOf(kept.folder, 'journal').map(brief)).toEqual(
      (await wholeJournal(world.auditor)).map(brief),
    );
    expect(linesOf(kept.folder, 'ledger')).toEqual(await ndjson('/v1/ledger/export'));
    const { serverSeed } = (await ok(world.auditor.get(`/v1/rounds/${pendingId}`))).shoe;
    expect(linesOf(kept.folder, 'seeds')).toEqual([{ sessionId: deep.id, number: 1, serverSeed }]);
    expect(linesOf(kept.folder, 'checkpoints').map((line) => line.verifierKey)).toEqual([
      verifierKey,
      verifierKey,
    ]);
  });

  test('never changes a file that it has written, and adds none when nothing is new', async () => {
    const { 'manifest.json': _, ...earlier } = filesIn(first.folder);
    expect(filesIn(kept.folder)).toMatchObject(earlier);
    const again = newArchive(kept);
    expect(await again(service.url)).toEqual(passes('Nothing is new'));
    expect(filesIn(again.folder)).toEqual(filesIn(kept.folder));
  });

  test("keeps no player's name, which must stay erasable", async () => {
    expect(JSON.stringify(await wholeJournal(world.auditor))).toContain('Erasable');
    expect(JSON.stringify([linesOf(kept.folder, 'journal'), manifestOf(kept.folder)])).not.toContain(
      'Erasable',
    );
  });

  test('takes up after a run that stopped between moving a part in and naming it', async () => {
    const stopped = newArchive(first);
    const next = Object.keys(filesIn(kept.folder)).filter((path) => path.includes('/000004.'));
    expect(next.length).toBeGreaterThan(1);
    for (const path of next) cpSync(join(kept.folder, path), join(stopped.folder, path));
    expect(await auditFiles(stopped.folder)).toEqual(passes('Not checked: what an unfinished run'));
    expect(await stopped(service.url)).toEqual(passes());
    expect(filesIn(stopped.folder)).toEqual(filesIn(kept.folder));
  });

  test('keeps nothing of entries that are not the signed ones', async () => {
    const archive = newArchive(first);
    const { hash } = linesOf(kept.folder, 'journal').at(-1);
    const spoil = (path, body, response) =>
      response.end(path.includes('/journal/export') ? String(body).replaceAll(hash, 'ab'.repeat(32)) : body);
    expect(await throughRelay(service.url, spoil, archive)).toMatchObject(
      fails('are not those that were signed'),
    );
    expect(linesOf(archive.folder, 'journal')).toEqual(linesOf(first.folder, 'journal'));
    expect(await auditFiles(archive.folder)).toEqual(passes());
  });

  test('refuses another journal, and tells of a file that has gone', async () => {
    const archive = newArchive(first);
    rmSync(join(archive.folder, 'ledger/000002.ndjson.gz'));
    expect(await archive(service.url)).toMatchObject(fails('ledger/000002.ndjson.gz is missing'));
    const other = newArchive(first);
    forge(other.folder, { manifest: (manifest) => (manifest.journalId = 'another') });
    expect(await other(service.url)).toMatchObject(fails("the journal's id has changed.*keep this archive"));
  });

  test('writes into no folder that has other files, and needs the key', async () => {
    const archive = newArchive();
    mkdirSync(archive.folder);
    writeFileSync(join(archive.folder, 'notes.txt'), '');
    expect(await archive(service.url)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching('has other files'),
    });
    expect(readdirSync(archive.folder)).toEqual(['notes.txt']);
    const keyless = newArchive();
    const run = await blackjack(['archive', service.url, '--to', keyless.folder]);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching('AUDITOR_KEY') });
    expect(existsSync(keyless.folder)).toBe(false);
  });
});

describe('blackjack audit of a folder', () => {
  test('needs no key, checks a seed that came out later, and says what it cannot check', async () => {
    const { state } = newAuditor();
    expect(await auditFiles(first.folder, state)).toEqual(passes('1 still waiting for their seed'));
    expect(await auditFiles(kept.folder, state)).toEqual(
      passes('1 verified since, 0 still waiting[^]*Not checked: that each player still exists'),
    );
    expect(await auditFiles(first.folder, state)).toMatchObject(fails('the archive has been cut back'));
  });

  test('shares a state file with audits of the service', async () => {
    const auditor = newAuditor();
    expect(await auditor(service.url)).toEqual(passes());
    expect(await auditFiles(first.folder, auditor.state)).toEqual(
      passes("Not checked: that the state file's checkpoint"),
    );
    expect(await auditFiles(kept.folder, auditor.state)).toEqual(passes());
    expect(await auditor(service.url)).toEqual(passes('New entries: 0'));
  });

  const flipped = (bytes, place) =>
    Buffer.from(bytes.map((byte, index) => (index === place ? byte ^ 1 : byte)));
  test.each([
    ['is missing', (file) => rmSync(file)],
    ['is cut short', (file, bytes) => writeFileSync(file, bytes.subarray(0, -1))],
    ['is empty', (file) => writeFileSync(file, '')],
    ['has grown', (file, bytes) => writeFileSync(file, Buffer.concat([bytes, Buffer.from('\n')]))],
    ['has a bit changed near its start', (file, bytes) => writeFileSync(file, flipped(bytes, 4))],
    ['has a bit changed half-way', (file, bytes) => writeFileSync(file, flipped(bytes, bytes.length >> 1))],
  ])('fails, naming it, if any file %s', async (_, damage) => {
    const { folder } = newArchive(kept);
    for (const path of Object.keys(filesIn(folder))) {
      const [file, bytes] = [join(folder, path), readFileSync(join(folder, path))];
      damage(file, bytes);
      expect(await auditFiles(folder)).toMatchObject(fails(path));
      writeFileSync(file, bytes);
    }
  });

  test('fails on a data file that was added, and not on what a desktop leaves', async () => {
    const { folder } = newArchive(kept);
    for (const path of ['.DS_Store', 'notes.txt', 'journal/._000001.ndjson.gz', 'parquet/Thumbs.db'])
      writeFileSync(join(folder, path), 'x');
    expect(await auditFiles(folder)).toEqual(passes());
    const path = Object.keys(filesIn(folder)).find((each) => each.endsWith('.parquet'));
    cpSync(join(folder, path), join(folder, path.replace('.parquet', ' copy.parquet')));
    expect(await auditFiles(folder)).toMatchObject(fails('copy.parquet is not in manifest.json'));
  });

  const ofType = (lines, type) => lines.find((line) => line.type === type);
  const without = (lines, line) => line && lines.splice(lines.indexOf(line), 1);
  test.each([
    [
      'a payout',
      { journal: (lines) => (ofType(lines, 'round').data.seats[0].payout += 500) },
      'round .* failed',
    ],
    [
      'a removed round',
      { journal: (lines) => without(lines, ofType(lines, 'round')) },
      'not those that were signed',
    ],
    [
      'a removed stake',
      { ledger: (lines) => without(lines, ofType(lines, 'bet')) },
      'does not match the ledger',
    ],
    ['a seed', { seeds: ([line]) => (line.serverSeed = 'ab'.repeat(32)) }, 'failed now that its seed is out'],
    ['a removed seed', { seeds: (lines) => lines.pop() }, 'its seed is withheld'],
    [
      'a stake in no round',
      { manifest: ({ cut }) => (cut.roundsUnderWay = []) },
      'nothing in the journal accounts for',
    ],
    [
      'a checkpoint',
      { checkpoints: ([line]) => (line.checkpoint = line.checkpoint.replace('\n', '\n9')) },
      'is not signed by',
    ],
  ])('finds %s although the manifest was made to fit', async (_, edits, fault) => {
    const { folder } = newArchive(kept);
    forge(folder, edits);
    expect(await auditFiles(folder)).toMatchObject(fails(fault));
  });

  test('says how much it left unmatched, where the manifest excuses a short ledger', async () => {
    const { folder } = newArchive(first);
    forge(folder, { ledger: (lines) => lines.splice(1), manifest: ({ cut }) => (cut.bookedEntries = 0) });
    expect((await auditFiles(folder)).stdout).toMatch('Not checked: the chips and limits of 4 rounds');
    expect((await auditFiles(kept.folder)).stdout).not.toMatch('Not checked: the chips');
  });

  test("holds a stake's details, which the journal has no hash of, to the state file", async () => {
    const [{ folder }, { state }] = [newArchive(kept), newAuditor()];
    expect(await auditFiles(folder, state)).toEqual(passes());
    forge(folder, { ledger: (lines) => (ofType(lines, 'bet').reference = 'later') });
    expect(await auditFiles(folder, state)).toMatchObject(fails('have changed since they were audited'));
  });

  test('fails under another key', async () => {
    const other = /\S+\+[0-9a-f]{8}\+\S+/.exec((await blackjack(['keygen', 'other.example'])).stderr)?.[0];
    expect(await auditFiles(kept.folder, undefined, other)).toMatchObject(fails('is not signed by'));
  });

  test('exits 2 for a folder that is no archive, or is in a later format', async () => {
    const { folder } = newArchive();
    expect(await auditFiles(folder)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching('no such folder'),
    });
    mkdirSync(folder);
    expect(await auditFiles(folder)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching('is not an archive'),
    });
    writeFileSync(join(folder, 'manifest.json'), '{"format":2}');
    expect(await auditFiles(folder)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching('a later release'),
    });
  });
});

test('an entry that is damaged while it is kept is told at once, and fails the audit', async () => {
  const edit = (seed) => tamper(`UPDATE rounds SET client_seed = ${seed} WHERE id = '${pendingId}'`);
  await edit("'zz' || client_seed");
  const archive = newArchive();
  const run = await archive(service.url).finally(() => edit('substr(client_seed, 3)'));
  expect(run).toMatchObject(fails(`round ${pendingId}.*start a new archive`));
  expect(await auditFiles(archive.folder)).toMatchObject(fails(pendingId));
});

test('a bet during a self-exclusion is found from the files, and fails each audit until it is acknowledged', async () => {
  const excluded = await world.livePlayer();
  const session = await excluded.open();
  await ok(excluded.post('/v1/players/me/restrictions', { type: 'self-exclusion' }));
  await tamper(`UPDATE players SET standing = NULL WHERE id = '${excluded.id}'`);
  const { round } = await ok(excluded.bet(session));
  const archive = newArchive(kept);
  expect(await archive(service.url)).toEqual(passes());
  const { state } = newAuditor();
  expect(await auditFiles(archive.folder, state)).toMatchObject(fails(`round ${round.id}.*self-exclusion`));
  expect(await auditFiles(kept.folder, state)).toMatchObject(fails('the archive has been cut back'));

  // It can never be put right, so the auditor says when it has been dealt with.
  for (const source of [archive.folder, service.url]) {
    const audit = newAuditor();
    expect(await audit(source, '--acknowledge', pendingId)).toMatchObject(fails(round.id));
    expect(await audit(source, '--acknowledge', `${pendingId}, ${round.id.toUpperCase()}`)).toEqual(
      passes(`Acknowledged: round ${round.id}`),
    );
    expect(await audit(source, '--from-start')).toEqual(passes());
  }
});

test('a seed that the service withheld is told at once, and fails the audit', async () => {
  await tamper('DELETE FROM revealed_seeds');
  const archive = newArchive(first);
  expect(await archive(service.url)).toMatchObject(fails(`is withheld from round ${pendingId}`));
  expect(await auditFiles(archive.folder)).toMatchObject(fails(`is withheld from round ${pendingId}`));
});
