import { isWalletEntry } from '../books/wallet.js';
import { showId } from './difference.js';

export interface RoundEntry {
  playerId: string;
  type: string;
  amount: number;
}

export const listEntries = (entries: Omit<RoundEntry, 'playerId'>[]): string =>
  entries.map(({ type, amount }) => `${showId(type)} ${showId(amount)}`).join(', ') || 'nothing';

export const stakesAndPayouts = <Entry extends RoundEntry>(entries: Entry[]): Entry[] =>
  entries.filter((entry) => !isWalletEntry(entry));

/** Each debit is staked to the last chip, and the credit takes just the payouts. */
function passesThrough(entries: RoundEntry[]): boolean {
  let held = 0;
  for (const [place, { type, amount }] of entries.entries()) {
    const followsPayout = entries[place - 1]?.type === 'payout';
    const beginsStep = type === 'wallet-debit' || (type === 'payout' && !followsPayout);
    if (beginsStep && held !== 0) return false;
    if (type === 'wallet-credit' && !followsPayout) return false;
    held += amount;
    if (held < 0) return false;
  }
  return held === 0;
}

/** Holds a wallet's entries against the stakes and payouts among them. They are one round's, in ledger order. */
export function checkWalletEntries(entries: RoundEntry[]): string | null {
  for (const id of new Set(entries.filter(isWalletEntry).map(({ playerId }) => playerId))) {
    const own = entries.filter(({ playerId }) => playerId === id);
    if (!passesThrough(own))
      return `ledger entries of player ${showId(id)}: expected a wallet-debit of each move's stakes and a wallet-credit of the payouts, found ${listEntries(own)}`;
  }
  return null;
}
