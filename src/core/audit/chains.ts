import { attempt } from './checks.js';
import { show, showId } from './difference.js';
import { type ChainEnd, chainEndOf, checkChainFields, checkLink } from './link.js';
import type { ExportedRound } from './receipt.js';

export interface ChainFault {
  message: string;
  /** The rounds that were skipped, if that is all that is wrong. */
  missing?: { first: number; last: number };
}

/** Follows every session's chain of rounds, keeping only each one's end. */
export class Chains {
  constructor(readonly ends = new Map<string, ChainEnd>()) {}

  append(round: ExportedRound): ChainFault | null {
    const fault = (text: string): ChainFault => ({ message: `session ${showId(round.sessionId)}: ${text}` });
    const malformed = attempt(() => checkChainFields(round));
    if (malformed) return fault(`round ${show(round.number)} cannot be followed: ${malformed}`);

    const end = this.ends.get(round.sessionId) ?? null;
    const next = (end?.number ?? 0) + 1;
    if (end && round.number < next) {
      const how =
        round.number === end.number
          ? 'is repeated'
          : `comes after round ${end.number}: out of order, or repeated`;
      return fault(`round ${round.number} ${how}`);
    }
    const broken = attempt(() => {
      this.ends.set(round.sessionId, chainEndOf(round));
      return round.number > next || round.damaged ? null : checkLink(round, end);
    });
    if (broken) return fault(`round ${round.number} does not follow on: ${broken}`);
    if (round.number === next) return null;
    const last = round.number - 1;
    const rounds = last === next ? `round ${next} is` : `rounds ${next} to ${last} are`;
    return { ...fault(`${rounds} missing`), missing: { first: next, last } };
  }
}
