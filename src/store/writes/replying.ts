import type { Change } from './change.js';
import type { Decision } from './command-runner.js';

/** For a reply that is known before the commit, and holds no player's name. Its key keeps the whole of it. */
export function replying<Reply>(change: Change | null, reply: Reply): Decision<Reply> {
  return { change, keep: () => JSON.stringify(reply), finish: () => reply };
}
