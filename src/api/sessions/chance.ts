import { randomBytes } from 'node:crypto';
import { v7 } from 'uuid';
import type { Chance } from '../../core/play/circumstances.js';

export const SECURE_CHANCE: Chance = {
  serverSeed: () => randomBytes(32).toString('hex'),
  // Sorts by time, then by number: a session's rounds stay in order whichever replica dealt them.
  roundId: (time, number) => v7({ msecs: time, seq: number }),
};
