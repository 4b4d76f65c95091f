import { workerData } from 'piscina';
import { BatchPlayer } from './batch.js';
import type { Simulation } from './simulation.js';
import type { Tally } from './tally.js';

/** It comes as JSON. V8 interns the strings that it parses; cloned ones slow every test of a rule. */
const player = new BatchPlayer(JSON.parse(workerData as string) as Simulation);

export default (batch: number): Tally => player.play(batch);
