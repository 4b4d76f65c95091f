import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { batchCount, type Simulation } from './batch.js';
import { addTallies, emptyTally, summarise, type Summary, type Tally } from './tally.js';
import type { WorkerJob } from './worker.js';

/** Plays a simulation on worker threads. The result does not depend on how many. */
export async function simulate(
  simulation: Simulation,
  threads: number,
  onProgress?: (roundsPlayed: number) => void,
): Promise<Summary> {
  const workerData: WorkerJob = {
    json: JSON.stringify(simulation),
    nextBatch: new Int32Array(new SharedArrayBuffer(4)),
  };
  let total = emptyTally();
  const workers = Array.from({ length: Math.min(threads, batchCount(simulation.rounds)) }, () =>
    new Worker(new URL('./worker.js', import.meta.url), { workerData }).on('message', (tally: Tally) => {
      total = addTallies(total, tally);
      onProgress?.(total.rounds);
    }),
  );
  try {
    await Promise.all(workers.map((worker) => once(worker, 'exit')));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return summarise(total, simulation.rules);
}
