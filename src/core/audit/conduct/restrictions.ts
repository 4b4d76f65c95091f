import type { LoggedAction } from '../journal-entry.js';
import type { Breach } from './breach.js';
import { endOf, NEVER, showTime, timingOf } from './timing.js';

/** It holds between `since` and `until`, and at neither. */
interface Restriction {
  id: string;
  type: string;
  since: number;
  until: number;
}

export type RestrictionsProgress = [playerId: string, Restriction[]][];

/** Suspensions and self-exclusions. Those that are over stay, since a round may be settled any time after its bet. */
export class Restrictions {
  private readonly players: Map<string, Restriction[]>;

  constructor(progress?: RestrictionsProgress) {
    this.players = new Map(progress);
  }

  get progress(): RestrictionsProgress {
    return [...this.players];
  }

  add(entry: LoggedAction): void {
    const { action, subjectId, after } = entry;
    if (action !== 'restriction-added' && action !== 'restriction-lifted') return;
    const { id, type, until } = after as { id: string; type: string; until: string | null };
    const { from, by } = timingOf(entry);
    const held = this.players.get(subjectId) ?? [];
    if (action === 'restriction-added')
      this.players.set(subjectId, [...held, { id, type, since: by, until: endOf(until) }]);
    else {
      // Nobody can lift a self-exclusion.
      const lifted = held.find((restriction) => restriction.id === id && restriction.type === 'suspension');
      if (lifted) lifted.until = Math.min(lifted.until, from);
    }
  }

  judge(playerId: string, time: number): Breach[] {
    const held = this.players.get(playerId) ?? [];
    return held
      .filter(({ since, until }) => since < time && time < until)
      .map(({ type, since, until }) => ({
        rule: type,
        what: `was under a ${type} from ${showTime(since)}${until === NEVER ? '' : ` to ${showTime(until)}`}`,
      }));
  }
}
