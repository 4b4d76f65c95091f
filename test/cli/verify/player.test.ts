import { blackjack } from '../../support/command.js';
import { useService } from '../../support/service.js';
import { playSittingOut } from '../../support/sitting-out.js';

const world = useService();
let host, guest, shared, own;

beforeAll(async () => {
  ({ host, guest, rounds: shared } = await playSittingOut(world));
  const session = await guest.open();
  for (let played = 0; played < 3; played++) {
    await world.passTime(1);
    await guest.play(session);
  }
  own = await guest.lines('/v1/rounds/export');
});

const verify = (rounds, ...flags) => blackjack(['verify', '-', ...flags], {}, JSON.stringify(rounds));
const verdict = (code, pattern) => ({ code, stdout: expect.stringMatching(pattern) });

test('a player who joined at round 3 passes its export by saying that it is its own', async () => {
  expect(await verify(own)).toMatchObject(verdict(1, /rounds 1 to 2 are missing[^]*--player ID/));
  const passed = await verify(own, '--player', ` ${guest.id.toUpperCase()}`);
  expect(passed).toMatchObject(
    verdict(0, /sat out rounds 1 to 2[^]*sat out round 4\n[^]*5 rounds played, 3 sat out/),
  );
  expect(passed.stdout).not.toContain('missing');
});

test('a round removed from a session that was not shared still fails, whatever the file says', async () => {
  const claiming = own.toSpliced(3, 1).map((round) => ({ ...round, shared: true, satOut: [2] }));
  expect(await verify(claiming, '--player', guest.id)).toMatchObject(
    verdict(1, /round 2 is missing\n[^]*1 gaps[^]*--player accepts gaps only in/),
  );
});

test("a file with another's rounds is not the player's export, so its gaps are not excused", async () => {
  const session = await guest.lines(`/v1/rounds/export?sessionId=${shared[0].sessionId}`);
  expect((await verify(session)).code).toBe(0);
  expect(await verify(session.toSpliced(2, 1), '--player', guest.id)).toMatchObject(
    verdict(1, 'round 3 is missing'),
  );
  expect((await verify(own, '--player', host.id)).code).toBe(1);
  expect(await verify(own, '--player', 'Guest')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('UUID'),
  });
});

test("a period's export says why its first links are missing, and a removed first round gets no such reason", async () => {
  const period = await guest.lines(`/v1/rounds/export?from=${own.at(-1).settledAt}`);
  expect(await verify(period)).toMatchObject(
    verdict(1, /1 to 2 are missing: the session began before[^]*export of one day[^]*--ledger/),
  );
  const { code, stdout } = await verify(own.toSpliced(2, 1), '--player', guest.id);
  expect([code, stdout]).toEqual([1, expect.stringContaining('round 1 is missing\n')]);
  expect(stdout).not.toContain('one day');
});
