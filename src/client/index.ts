export { BlackjackClient, type ClientOptions, type SeenSession } from './client.js';
export { ConnectionError, dataOf, isProblem, ProblemError } from './errors.js';
export type { Hashes } from './hashes.js';
export type { Routes } from './routes.js';
export type * from './schema.generated.js';
export type { WatchOptions } from './session-stream.js';
export type { Sighting } from './sighting.js';
export { type Verdict, Witness, type WitnessOptions } from './witness.js';
