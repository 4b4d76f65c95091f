import { batchCount, batchPlayerOf } from '../../src/core/analysis/simulation/batch.js';
import { summarise } from '../../src/core/analysis/simulation/summary.js';
import { addTo } from '../../src/core/analysis/simulation/tally.js';

/** A simulation's summary, without the threads. */
export function play(settings) {
  const simulation = { seed: 'test', fairShuffle: false, ...settings };
  const playBatch = batchPlayerOf(simulation);
  const batches = Array.from({ length: batchCount(simulation.rounds) }, (_, batch) => playBatch(batch));
  return summarise(batches.reduce(addTo), simulation);
}

/** A chart with one code in every row of totals. */
export function always(code, pairCode = '-') {
  const rows = (from, to, cell) =>
    Object.fromEntries(Array.from({ length: to - from + 1 }, (_, row) => [from + row, Array(10).fill(cell)]));
  return { hard: rows(4, 21, code), soft: rows(12, 21, code), pairs: rows(1, 10, pairCode) };
}
