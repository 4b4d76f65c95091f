import { eventually, times } from './api.js';
import { faultsAtRest } from './wallet-books.js';
import { connectWallet } from './wallet.js';

export const START = 1_000_000_000;
/** An overdue debit waits 5 seconds, and a debt backs off for as long as the faults lasted. */
const TIME_TO_REST_MS = 60_000;

/** Waits until nothing is pending. `players` began with `START`, and `rounds` has all of theirs that are stored. */
export async function expectWalletAtRest(operator, wallet, players, rounds) {
  const pending = () => operator.all(`/v1/wallets/${wallet.id}/transactions?state=pending`);
  await eventually(async () => (await pending()).length === 0, TIME_TO_REST_MS);
  const ledgers = await Promise.all(
    players.map(({ id }) => operator.all(`/v1/players/${id}/ledger?limit=200`)),
  );
  const seats = rounds.flatMap(({ id, sessionId, number, seats }) =>
    seats.map((seat) => ({ ...seat, round: `${sessionId}:${number}`, roundId: id })),
  );
  const books = { pending: await pending(), seats, ledger: ledgers.flat() };
  expect(faultsAtRest(wallet, new Map(players.map(({ id }) => [id, START])), books)).toEqual([]);
  const bodies = new Map(wallet.calls.map((call) => [call.id, call]));
  expect(wallet.calls).toEqual(wallet.calls.map(({ id }) => bodies.get(id)));
}

/** A wallet with players, for a drill whose service may die at any moment. */
export async function startWalletDrill({ operator }, count) {
  const wallet = await connectWallet(operator);
  const players = await times(count, () => wallet.newPlayer(START));

  return {
    players,
    close: wallet.close,

    /** Strikes when the wallet has taken a debit of every player, and has answered none of them. */
    async duringDebits(strike) {
      const held = new Set();
      const releases = [];
      wallet.intercept = (call, { answer }) => {
        if (call.type !== 'debit') return;
        held.add(call.playerId);
        const reply = answer();
        return new Promise((resolve) => releases.push(() => resolve(reply)));
      };
      await eventually(() => held.size === count);
      await strike();
      wallet.intercept = undefined;
      for (const release of releases) release();
    },

    async expectAtRest(rounds) {
      await expectWalletAtRest(operator, wallet, players, rounds);
      process.stderr.write(
        `${wallet.applied.size} wallet transactions, ${wallet.rolledBack.size} of them rollbacks\n`,
      );
    },
  };
}
