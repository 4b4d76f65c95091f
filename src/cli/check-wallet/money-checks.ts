// Calls that come once and in order.
import { type Answer, balanceIn, expectStatus } from './answer.js';
import {
  bet,
  creditFor,
  effectOf,
  entryFee,
  inWords,
  type Movement,
  rollbackOf,
  stakeAgain,
} from './calls.js';
import type { Check } from './check.js';
import { Fault } from './findings.js';
import type { TestPlayer } from './test-player.js';

function expectToTell(answer: Answer, balance: number): void {
  if (balanceIn(answer) === balance) return;
  throw new Fault(
    `${answer.to} was answered with the balance ${balanceIn(answer)}, but left it at ${balance}.`,
    'Answer with the balance as it is after the call. The player is shown it.',
    'balance in an answer',
  );
}

async function expectEffect(player: TestPlayer, call: Movement): Promise<void> {
  let answer!: Answer;
  const after = await player.expectChange(inWords(call), effectOf(call), async () => {
    answer = await player.make(call);
  });
  expectToTell(answer, after);
}

async function expectEffects(player: TestPlayer, steps: [Movement, when: string][]): Promise<void> {
  for (const [call, when] of steps)
    await player.expectChange(`${inWords(call)} ${when}`, effectOf(call), async () =>
      expectStatus(await player.send(call), [200], when),
    );
}

export const debit: Check = {
  topic: 'debit',
  rule: 'A debit takes its amount',
  fix: "Subtract `amount`, which counts the currency's smallest unit, and answer 200.",
  needs: [],
  run: (player) => expectEffect(player, bet(player.stake)),
};

export const rollback: Check = {
  topic: 'rollback',
  rule: "A rollback returns its debit's money",
  fix: 'Find the debit whose `id` is the `debitId`, add its amount, and answer 200. A rollback has an `id` of its own.',
  needs: [debit],
  run: async (player) => expectEffect(player, await player.prepare('rollback')),
};

export const credit: Check = {
  topic: 'credit',
  rule: 'A credit adds its amount',
  fix: 'Add `amount`, which already includes the stake, and answer 200.',
  needs: [debit],
  run: async (player) => expectEffect(player, await player.prepare('credit')),
};

export const BASICS = [debit, rollback, credit];

export const zeroCredit: Check = {
  topic: 'credit of 0',
  rule: 'A credit of 0 succeeds',
  fix: 'Answer 200 and move nothing. Every lost round ends with one, which is sent until it succeeds.',
  needs: [credit],
  async run(player) {
    const lost = bet(player.stake);
    await player.make(lost);
    await expectEffect(player, creditFor(lost, 0));
  },
};

export const severalDebits: Check = {
  topic: 'several debits in a round',
  rule: 'A round takes several debits, and goes on after a rollback',
  fix: 'Tell calls apart by `id`, never by `round`. A rollback undoes only the debit that it names, and ends no round.',
  needs: BASICS,
  async run(player) {
    const first = bet(player.stake);
    await player.make(first);
    const [retried, double] = [stakeAgain(first, 'bet'), stakeAgain(first, 'double')];
    const steps: [Movement, string][] = [
      [rollbackOf(first), 'for the first bet of a round'],
      [retried, 'in a round whose first bet was rolled back'],
      [stakeAgain(first, 'insurance'), 'for insurance'],
      [stakeAgain(first, 'split'), 'for a split'],
      [stakeAgain(first, 'split'), 'for a second split'],
      [double, 'for a double'],
      [rollbackOf(double), 'for one of several debits'],
      [creditFor(first, 4 * player.stake), 'for a round with several debits'],
    ];
    await expectEffects(player, steps);
  },
};

export const tournament: Check = {
  topic: 'tournament',
  rule: "A tournament's fee is taken, and its prize is added",
  fix: 'Accept a debit `for: entry-fee`, a `round` of `tournament:<id>`, and a credit whose `roundId` is null.',
  needs: BASICS,
  async run(player) {
    const fee = entryFee(player.stake);
    const steps: [Movement, string][] = [
      [fee, 'for an entry fee'],
      [creditFor(fee, 2 * player.stake), 'for a prize'],
    ];
    await expectEffects(player, steps);
  },
};

export const tooLittle: Check = {
  topic: 'too little money',
  rule: 'A debit above the balance gets 402 and takes nothing, and one of the whole balance succeeds',
  fix: 'When `amount` is more than the balance, and only then, answer 402 with the balance and take nothing.',
  needs: [debit],
  async run(player) {
    const { stake } = player;
    await player.drainTo(stake);
    const when = `at a balance of ${stake}`;
    let answer!: Answer;
    const after = await player.expectChange('A debit that got 402', 0, async () => {
      answer = await player.send(bet(stake + 1));
      expectStatus(answer, [402], when);
    });
    expectToTell(answer, after);
    await player.expectChange('A debit of the whole balance', -stake, async () =>
      expectStatus(await player.send(bet(stake)), [200], when),
    );
  },
};
