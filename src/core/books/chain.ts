/** What ties a ledger entry to the one before it in its account. The time is in milliseconds. */
export type Link = [sequence: number, amount: number, balanceAfter: number, time: number];

/** What an account's first entry follows. */
export const CHAIN_START: Link = [0, 0, 0, -Infinity];

/** Says why an entry cannot follow `previous`, or gives null. */
export function checkLink([sequence, amount, balance, time]: Link, previous: Link | null): string | null {
  const [sequenceBefore, , balanceBefore, timeBefore] = previous ?? CHAIN_START;
  if (sequence !== sequenceBefore + 1) return `sequence: expected ${sequenceBefore + 1}, found ${sequence}`;
  if (balance !== balanceBefore + amount)
    return `balanceAfter of entry ${sequence}: expected ${balanceBefore + amount}, found ${balance}`;
  if (balance < 0) return `entry ${sequence} leaves a balance of ${balance}`;
  if (time < timeBefore)
    return `entry ${sequence}: expected a time after the entry before, found an earlier one`;
  return null;
}
