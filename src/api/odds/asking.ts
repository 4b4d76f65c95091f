import type { Caller } from '../../core/identity/caller.js';
import type { Call } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { type Asker, askerOf } from './analyst.js';

/** Asks as the caller, and withdraws the question if its client leaves. */
export function asking<Answer>(
  call: Call<Caller | null>,
  ask: (asker: Asker) => Promise<Answer>,
): Promise<Answer> {
  return whileClientWaits(call, (signal) => ask(askerOf(call.caller, signal)));
}
