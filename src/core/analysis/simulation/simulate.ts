import { Piscina } from 'piscina';
import { batchCount, type Simulation } from './batch.js';
import { addTallies, emptyTally, summarise, type Summary, type Tally } from './tally.js';

/** Plays a simulation on worker threads. The result does not depend on how many. */
export async function simulate(
  simulation: Simulation,
  threads: number,
  onProgress?: (roundsPlayed: number) => void,
): Promise<Summary> {
  const batches = batchCount(simulation.rounds);
  const pool = new Piscina<number, Tally>({
    filename: new URL('./worker.js', import.meta.url).href,
    workerData: JSON.stringify(simulation),
    minThreads: Math.min(threads, batches),
    maxThreads: threads,
  });
  let total = emptyTally();
  let nextBatch = 0;
  async function playBatches(): Promise<void> {
    while (nextBatch < batches) {
      const tally = await pool.run(nextBatch++);
      total = addTallies(total, tally);
      onProgress?.(total.rounds);
    }
  }
  await Promise.all(Array.from({ length: threads }, playBatches)).finally(() => pool.destroy());
  return summarise(total, simulation.rules);
}
