/** A percent has at most two decimals, so shares are counted in these. */
export const hundredthsOf = (percent: number): number => Math.round(percent * 100);

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/**
 * Divides a pool to the last chip. `ties` says, from the top, how many entrants have each number of chips, at least
 * as far as the paid places reach. The function that it gives takes a position in the standings, from 0.
 */
export function dividePool(pool: number, percents: number[], ties: number[]): (position: number) => number {
  const shares = percents.slice(0, sum(ties)).map(hundredthsOf);
  const whole = BigInt(sum(shares));
  const groups: { end: number; each: number }[] = [];
  let start = 0;
  let oddChips = pool;
  for (const size of ties) {
    if (start >= shares.length) break;
    const end = start + size;
    const each = Number((BigInt(pool) * BigInt(sum(shares.slice(start, end)))) / (whole * BigInt(size)));
    groups.push({ end, each });
    oddChips -= each * size;
    start = end;
  }
  return (position) => {
    const group = groups.find(({ end }) => position < end);
    return group ? group.each + Number(position < oddChips) : 0;
  };
}
