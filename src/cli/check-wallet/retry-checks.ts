// Calls that come again, or out of order. A repeat may be answered with its first balance or with the present one.
import { expectStatus } from './answer.js';
import { bet, creditFor, inWords, MOVEMENTS, rollbackOf, stakeAgain } from './calls.js';
import type { Check } from './check.js';
import { tryEach } from './findings.js';
import { BASICS, rollback, severalDebits, tooLittle } from './money-checks.js';

export const repeats: Check = {
  topic: 'repeated call',
  rule: 'A repeated debit, credit or rollback succeeds with no second effect',
  fix: 'Store each `id` in the transaction that moves the money. Answer a duplicate with 200, and move nothing.',
  needs: BASICS,
  run: (player) =>
    tryEach(MOVEMENTS, async (type) => {
      const call = await player.prepare(type);
      await player.make(call);
      // A wallet that remembers only its latest call would pass without this.
      await player.make(bet(player.stake));
      await player.expectChange(`${inWords(call)} that came again`, 0, async () =>
        expectStatus(await player.send(call), [200], 'that came again'),
      );
    }),
};

export const repeatWithoutMoney: Check = {
  topic: 'repeated debit with no money left',
  rule: 'A repeated debit succeeds when the money has since run out',
  fix: 'Look for the `id` before you look at the balance.',
  needs: [repeats, tooLittle],
  async run(player) {
    await player.drainTo(player.stake);
    const last = bet(player.stake);
    await player.make(last);
    const when = 'that took the last money and came again';
    await player.expectChange(`${inWords(last)} ${when}`, 0, async () =>
      expectStatus(await player.send(last), [200], when),
    );
  },
};

export const earlyRollback: Check = {
  topic: 'rollback before its debit',
  rule: 'A rollback before its debit succeeds and moves nothing',
  fix: 'When you have no debit with that `debitId`, answer 200 and pay nothing: the debit was lost, or is late.',
  needs: [rollback],
  async run(player) {
    const call = rollbackOf(bet(player.stake));
    const when = 'for a debit that never came';
    await player.expectChange(`${inWords(call)} ${when}`, 0, async () =>
      expectStatus(await player.send(call), [200], when),
    );
  },
};

export const lateDebit: Check = {
  topic: 'late debit',
  rule: 'A debit that comes after its rollback is refused',
  fix: "Store every rollback's `debitId`, also of a debit that you never saw. Answer a debit with that `id` with 403, and take nothing.",
  needs: [earlyRollback],
  async run(player) {
    const late = bet(player.stake);
    await player.make(rollbackOf(late));
    const when = 'that came after its rollback';
    await player.expectChange(`${inWords(late)} ${when}`, 0, async () =>
      expectStatus(await player.send(late), [403, 402], when),
    );
  },
};

export const repeatAfterRollback: Check = {
  topic: 'repeated debit after its rollback',
  rule: 'A debit that was rolled back takes nothing when it comes again',
  fix: "Keep a debit's `id` when you roll it back.",
  needs: [repeats, lateDebit],
  async run(player) {
    const undone = bet(player.stake);
    await player.make(undone);
    await player.make(rollbackOf(undone));
    const when = 'that was rolled back and came again';
    // It is both a repeat and a late debit, so either answer is right.
    await player.expectChange(`${inWords(undone)} ${when}`, 0, async () =>
      expectStatus(await player.send(undone), [200, 402, 403], when),
    );
  },
};

export const rollbackAfterCredit: Check = {
  topic: "rollback after its round's credit",
  rule: "A rollback that comes after its round's credit returns the money",
  fix: 'Take a rollback even when its round has ended. Credits and rollbacks are sent in no set order.',
  needs: [severalDebits],
  async run(player) {
    const first = bet(player.stake);
    const double = stakeAgain(first, 'double');
    for (const call of [first, double, creditFor(first, player.stake)]) await player.make(call);
    const call = rollbackOf(double);
    const when = "that came after its round's credit";
    await player.expectChange(`${inWords(call)} ${when}`, call.amount, async () =>
      expectStatus(await player.send(call), [200], when),
    );
  },
};

export const refusedRollback: Check = {
  topic: 'rollback of a refused debit',
  rule: 'A rollback of a refused debit pays nothing',
  fix: 'Return only what the debit really took, and answer 200. The service rolls back a debit whose refusal it did not hear.',
  needs: [earlyRollback, tooLittle],
  async run(player) {
    await player.drainTo(player.stake);
    const refused = bet(2 * player.stake);
    expectStatus(await player.send(refused), [402]);
    const call = rollbackOf(refused);
    const when = 'for a debit that got 402';
    await player.expectChange(`${inWords(call)} ${when}`, 0, async () =>
      expectStatus(await player.send(call), [200], when),
    );
  },
};
