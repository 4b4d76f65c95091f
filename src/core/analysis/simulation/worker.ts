import { workerData } from 'piscina';
import { batchPlayerOf } from './batch.js';
import type { Simulation } from './simulation.js';

/** It comes as JSON. V8 interns the strings that it parses; cloned ones slow every test of a rule. */
export default batchPlayerOf(JSON.parse(workerData as string) as Simulation);
