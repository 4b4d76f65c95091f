import { copyFileSync } from 'node:fs';
import { runAudit } from '../../../src/cli/audit/run.js';
import { Service } from '../../../src/cli/audit/service.js';
import { ok } from '../../support/api.js';
import { passes, useAuditors } from '../../support/auditing.js';
import { AUDITOR_KEY } from '../../support/process.js';
import { useService } from '../../support/service.js';

const world = useService();
const newAuditor = useAuditors();
const honest = newAuditor();
const rounds = [];
let player, session;

/** An ordinary run, to which a history of over `leastShare` entries is a long one. */
async function run(state, leastShare) {
  const [lines, faults] = [[], []];
  await runAudit(
    new Service(world.url, AUDITOR_KEY),
    { state, leastShare },
    {
      progress() {},
      say: (line) => lines.push(line),
      fault: (line) => faults.push(line),
      isClean: () => faults.length === 0,
    },
  );
  return { reread: lines.at(-1), faults: faults.join('\n') };
}

function afterHonestAudit() {
  const { state } = newAuditor();
  copyFileSync(honest.state, state);
  return state;
}

// The journal has 2 entries for the guests, 3 for the live player, and 35 rounds.
beforeAll(async () => {
  const guests = [await world.signUp(), await world.signUp()];
  await guests[0].deal(await guests[0].open(), 'TS 9D KH 9C');
  player = await world.livePlayer();
  session = await player.open();
  while (rounds.length < 35) rounds.push((await player.play(session)).round);
  expect(await honest(world.url)).toMatchObject(passes('New entries: 40 '));
});

test('a removed round is found when its share comes round, and then by every run until it is back', async () => {
  const state = afterHonestAudit();
  const { id, hash } = rounds[15];
  await world.tamper(
    `CREATE TABLE taken AS SELECT * FROM rounds WHERE id = '${id}'; DELETE FROM rounds WHERE id = '${id}'`,
  );
  expect(await run(state, 15)).toEqual({
    reread: 'Read again: 15 of 40 old entries, from entry 0',
    faults: '',
  });
  const named = expect.stringMatching(`${hash} has been removed[^]*round ${id}`);
  expect(await run(state, 15)).toEqual({
    reread: 'Read again: 15 of 40 old entries, from entry 15',
    faults: named,
  });
  expect((await run(state, 15)).faults).toEqual(named);
  await world.tamper('INSERT INTO rounds TABLE taken');
  expect(await run(state, 15)).toEqual({ reread: 'Read again: all 40 old entries', faults: '' });
});

test('a share is held to the signed tree, so a hash cannot be rewritten with its row', async () => {
  const state = afterHonestAudit();
  const swap = `UPDATE journal j SET (subject_id, sequence, hash, salt) =
    (SELECT subject_id, sequence, hash, salt FROM journal WHERE index = 1 - j.index) WHERE index < 2`;
  await world.tamper(swap);
  const { faults } = await run(state, 15);
  await world.tamper(swap);
  expect(faults).toContain('entries 0 to 14 are no longer those that were signed');
});

test('a changed stake is found by the end of the lap', async () => {
  const state = afterHonestAudit();
  const refer = (text) =>
    world.tamper(`UPDATE ledger SET reference = ${text} WHERE round_id = '${rounds[0].id}'`);
  await refer("'x'");
  const faults = [(await run(state, 20)).faults, (await run(state, 20)).faults];
  await refer('NULL');
  expect(faults).toEqual(['', expect.stringContaining(`the ledger of player ${player.id} has changed`)]);
  expect((await run(state, 20)).faults).toBe('');
});

test('a history that grows faster than it is read again still comes round in 20 runs, with no alarm', async () => {
  const state = afterHonestAudit();
  let next = 0;
  for (let runs = 1; runs <= 20; runs++) {
    const { reread, faults } = await run(state, 1);
    const [count, size] = reread.match(/\d+/g).map(Number);
    expect([faults, reread.endsWith(`from entry ${next}`)]).toEqual(['', runs < 20]);
    next += count;
    expect(next).toBe(Math.ceil((size * runs) / 20));
    await player.play(session);
    await ok(world.operator.transfer(player, 'grant', 1));
  }
  expect((await run(state, 1)).reread).toMatch(/from entry 0$/);
});
