export { BlackjackClient, type ClientOptions, type SeenSession } from './client.js';
export { ConnectionError, dataOf, isProblem, ProblemError } from './errors.js';
export type * from './schema.js';
export type { WatchOptions } from './session-stream.js';
