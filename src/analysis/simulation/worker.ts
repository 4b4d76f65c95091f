import { parentPort, workerData } from 'node:worker_threads';
import { batchCount, playBatch, type Simulation } from './batch.js';

export interface WorkerJob {
  simulation: Simulation;
  /** One counter that all the threads share: the next batch that nobody has claimed. */
  nextBatch: Int32Array;
}

const { simulation, nextBatch } = workerData as WorkerJob;
const claimBatch = (): number => Atomics.add(nextBatch, 0, 1);

for (let batch = claimBatch(); batch < batchCount(simulation.rounds); batch = claimBatch()) {
  parentPort!.postMessage(playBatch(simulation, batch));
}
