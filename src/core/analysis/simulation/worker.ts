import { workerData } from 'piscina';
import { playBatch, type Simulation } from './batch.js';
import type { Tally } from './tally.js';

/** It comes as JSON. V8 interns the strings that it parses; cloned ones slow every test of a rule. */
const simulation = JSON.parse(workerData as string) as Simulation;

export default (batch: number): Tally => playBatch(simulation, batch);
