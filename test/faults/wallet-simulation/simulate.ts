import { Run } from './run.js';

export const runSeed = (stage, seed) => new Run(stage, seed).complete();

export const failureOf = (seed, violations) =>
  `Seed ${seed} fails:\n  ${violations.join('\n  ')}\nReplay it with: npm run simulate:wallet -- --replay ${seed}`;

/** Gives how often each fault and path came up. It throws at the first seed that fails. */
export async function runSeeds(stage, first, count) {
  const totals = new Map();
  for (let seed = first; seed < first + count; seed++) {
    const { violations, counts } = await runSeed(stage, seed).catch((error) => ({
      violations: [error.stack],
    }));
    if (violations.length > 0) throw new Error(failureOf(seed, violations));
    for (const [path, times] of counts) totals.set(path, (totals.get(path) ?? 0) + times);
  }
  return totals;
}
