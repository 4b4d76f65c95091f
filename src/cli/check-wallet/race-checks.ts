// Calls that come at the same moment. Whether they meet inside the wallet is chance, so each race is run again.
import { expectStatus } from './answer.js';
import { bet, effectOf, inWords, type Movement, MOVEMENTS, rollbackOf } from './calls.js';
import type { Check } from './check.js';
import { atOnce, Fault } from './findings.js';
import { BASICS, tooLittle } from './money-checks.js';
import { lateDebit, repeats } from './retry-checks.js';
import type { TestPlayer } from './test-player.js';

const RACES = 3;
const RACERS = 6;
const TOGETHER = 'sent in parallel with others';

const times = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);

function racing(race: Check['run']): Check['run'] {
  return async (player) => {
    const start = await player.balance();
    for (let races = 0; races < RACES; races++) {
      // With the connections open, no handshake spreads the calls out.
      await atOnce(times(RACERS, () => player.balance()));
      await race(player);
      await player.putBack(start);
    }
  };
}

/** Requires the balance to move by just the calls that succeeded. A wallet may refuse a debit for its own reasons. */
async function expectAllCounted(player: TestPlayer, calls: Movement[]): Promise<void> {
  const before = await player.balance();
  const answers = await atOnce(calls.map((call) => player.send(call)));
  calls.forEach(({ type }, at) =>
    expectStatus(answers[at], type === 'debit' ? [200, 402, 403] : [200], TOGETHER),
  );
  const made = calls.filter((_, at) => answers[at].status === 200);
  const due = made.reduce((sum, call) => sum + effectOf(call), before);
  const after = await player.balance();
  const seen = `Of ${calls.length} parallel calls at a balance of ${before}, ${made.length} succeeded`;
  if (due < 0) throw new Fault(`${seen}, which overdraws it by ${-due}.`);
  if (after !== due)
    throw new Fault(`${seen}. They should leave ${due}, but left ${after}: an update was lost.`);
  if (after >= player.stake && answers.some(({ status }) => status === 402))
    throw new Fault(`${seen}. A debit of ${player.stake} got 402, though ${after} was left.`);
}

export const parallelDebits: Check = {
  topic: 'parallel debits',
  rule: 'Parallel debits and credits neither overdraw nor lose an update',
  fix: "Check and change the balance in one transaction that locks the player's row, as SELECT … FOR UPDATE does.",
  needs: [...BASICS, tooLittle],
  run: racing(async (player) => {
    const mixed: Movement[] = [];
    for (const type of [...MOVEMENTS, ...MOVEMENTS]) mixed.push(await player.prepare(type));
    await expectAllCounted(player, mixed);
    await player.drainTo(2 * player.stake);
    await expectAllCounted(
      player,
      times(RACERS, () => bet(player.stake)),
    );
  }),
};

export const parallelRepeats: Check = {
  topic: 'repeated call at the same moment',
  rule: 'Copies of a call that come at the same moment all succeed, with one effect',
  fix: "Look for the `id` only once you hold the player's lock, so that a duplicate waits for the first and then gets 200.",
  needs: [repeats, parallelDebits],
  run: racing(async (player) => {
    for (const type of MOVEMENTS) {
      const call = await player.prepare(type);
      const when = `sent ${RACERS} times at once`;
      await player.expectChange(`${inWords(call)} ${when}`, effectOf(call), async () => {
        for (const answer of await atOnce(times(RACERS, () => player.send(call))))
          expectStatus(answer, [200], when);
      });
    }
  }),
};

export const racingRollback: Check = {
  topic: 'debit and its rollback at the same moment',
  rule: 'A debit and its rollback that come at the same moment cancel out',
  fix: "Look for the debit's rollback, and for the rollback's debit, only once you hold the player's lock.",
  needs: [lateDebit, parallelRepeats],
  run: racing(async (player) => {
    const debit = bet(player.stake);
    await player.expectChange(`${inWords(debit)} and its rollback, sent at once,`, 0, async () => {
      const [taken, returned] = await atOnce([player.send(debit), player.send(rollbackOf(debit))]);
      expectStatus(taken, [200, 402, 403], 'sent together with its rollback');
      expectStatus(returned, [200], 'sent together with its debit');
    });
  }),
};
