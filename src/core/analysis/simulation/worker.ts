import { parentPort, workerData } from 'node:worker_threads';
import { batchCount, playBatch, type Simulation } from './batch.js';

export interface WorkerJob {
  /** A `Simulation` as JSON. V8 interns the strings that it parses; cloned ones slow every test of a rule. */
  json: string;
  /** One counter that all the threads share: the next batch that nobody has claimed. */
  nextBatch: Int32Array;
}

const { json, nextBatch } = workerData as WorkerJob;
const simulation = JSON.parse(json) as Simulation;
const claimBatch = (): number => Atomics.add(nextBatch, 0, 1);

for (let batch = claimBatch(); batch < batchCount(simulation.rounds); batch = claimBatch()) {
  parentPort!.postMessage(playBatch(simulation, batch));
}
