import { difference } from '../audit/difference.js';
import type { ChainedEntry } from './books.store.js';
import type { Faults } from './faults.js';

/** What the books held at one moment. */
export class Standing {
  balances = 0n;
  openStakes = 0n;

  constructor(private readonly moment: number) {}

  add(entry: ChainedEntry, balanceBefore: number): void {
    if (entry.createdAt >= this.moment) return;
    // These steps add up to each player's last balanceAfter, which does not depend on the amounts.
    this.balances += BigInt(entry.balanceAfter - balanceBefore);
    const isOpen = entry.roundExists && (entry.settledAt === null || entry.settledAt >= this.moment);
    if (isOpen && entry.amount < 0) this.openStakes -= BigInt(entry.amount);
  }
}

function checkEntry(entry: ChainedEntry, previous: ChainedEntry | undefined): string | null {
  const { sequence, amount, balanceAfter, createdAt, roundId } = entry;
  if (entry.sandbox === null) return 'expected a player for these ledger entries, found none';
  if (roundId !== null && !entry.roundExists)
    return `entry ${sequence}: expected round ${roundId}, found none`;
  if (previous && createdAt < previous.createdAt)
    return `entry ${sequence}: expected a time after the entry before, found an earlier one`;
  return (
    difference('sequence', (previous?.sequence ?? 0) + 1, sequence) ??
    difference(`balanceAfter of entry ${sequence}`, (previous?.balanceAfter ?? 0) + amount, balanceAfter)
  );
}

/** Follows every player's chain of entries from its start, and adds them to each standing. */
export async function walkLedger(
  pages: AsyncIterable<ChainedEntry[]>,
  sandbox: boolean,
  standings: Standing[],
  faults: Faults,
): Promise<void> {
  let previous: ChainedEntry | undefined;
  for await (const page of pages) {
    for (const entry of page) {
      if (entry.sandbox === !sandbox) continue;
      if (previous?.playerId !== entry.playerId) previous = undefined;
      faults.ofPlayer(entry.playerId, checkEntry(entry, previous));
      if (entry.sandbox !== null)
        for (const standing of standings) standing.add(entry, previous?.balanceAfter ?? 0);
      previous = entry;
    }
  }
}
