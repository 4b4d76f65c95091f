import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { batchCount } from './batch.js';
import type { Simulation } from './simulation.js';
import { summarise, type Summary } from './summary.js';
import { addTo, emptyTally, type Tally } from './tally.js';

/** Plays a simulation on worker threads. The result does not depend on how many. */
export async function simulate(
  simulation: Simulation,
  threads: number,
  onProgress?: (share: number) => void,
): Promise<Summary> {
  // A round is many small calls. Room to inline more of them speeds a counter's long run by a seventh.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=4000');
  const batches = batchCount(simulation.rounds);
  const pool = new Piscina<number, Tally>({
    filename: new URL('./worker.js', import.meta.url).href,
    workerData: JSON.stringify(simulation),
    minThreads: Math.min(threads, batches),
    maxThreads: threads,
  });
  const total = emptyTally();
  let nextBatch = 0;
  let played = 0;
  async function playBatches(): Promise<void> {
    while (nextBatch < batches) {
      addTo(total, await pool.run(nextBatch++));
      onProgress?.(++played / batches);
    }
  }
  await Promise.all(Array.from({ length: threads }, playBatches)).finally(() => pool.destroy());
  return summarise(total, simulation);
}
