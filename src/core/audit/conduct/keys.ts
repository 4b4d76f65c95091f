import { DAY_MS } from '../../books/durations.js';
import { showId } from '../difference.js';
import type { LoggedAction } from '../journal-entry.js';
import type { Breach } from './breach.js';
import { endOf, NEVER, showTime, timingOf } from './timing.js';

/** How rounds name `OPERATOR_KEY`, which has every scope and cannot be revoked. */
const OPERATOR_ID = 'operator';

interface Key {
  /** The key that it ends with. */
  madeBy?: string;
  mayPlay: boolean;
  expiresAt: number;
  revokedAt: number;
  /** When the tokens that it made were ended with it. */
  tokensEndedAt: number;
}

export type KeysProgress = [id: string, Key][];

interface Revocation {
  successor?: string;
  /** Not counted by 0.2.0, whose revocations ended only the key itself. */
  tokens?: number;
  /** They were too many for one commit, and the log does not say when the last was ended. */
  tokensLeft?: boolean;
}

/** Named staff keys, and which of them answers for which. */
export class Keys {
  private readonly keys: Map<string, Key>;

  constructor(progress?: KeysProgress) {
    this.keys = new Map(progress);
  }

  get progress(): KeysProgress {
    return [...this.keys];
  }

  add(entry: LoggedAction): void {
    const { action, subjectId, details, actor } = entry;
    if (action === 'key-created') {
      const { scopes, expiresAt } = details as { scopes: string[]; expiresAt: string | null };
      this.keys.set(subjectId, {
        madeBy: this.named(actor?.id),
        mayPlay: scopes.includes('play'),
        expiresAt: endOf(expiresAt),
        revokedAt: NEVER,
        tokensEndedAt: NEVER,
      });
    } else if (action === 'key-revoked') this.revoke(subjectId, details as Revocation, timingOf(entry).by);
    else if (action === 'database-recovered')
      for (const key of this.keys.values()) key.revokedAt = Math.min(key.revokedAt, timingOf(entry).by);
  }

  /** The id, unless it is that of a player or of a key from the settings. */
  named(id: string | null | undefined): string | undefined {
    return id && this.keys.has(id) ? id : undefined;
  }

  tokensEndedAt(id: string | undefined): number {
    return this.keys.get(id ?? '')?.tokensEndedAt ?? NEVER;
  }

  /** For a bet that was sent with `Act-As`. */
  judge(id: string, time: number): Breach | null {
    if (id === OPERATOR_ID) return null;
    const key = this.keys.get(id);
    const breach = (why: string): Breach => ({ rule: 'key', what: `used key ${showId(id)}, which ${why}` });
    if (!key) return breach('the journal does not show as a key that may play');
    if (time > key.revokedAt) return breach(`was revoked at ${showTime(key.revokedAt)}`);
    if (time >= key.expiresAt) return breach(`expired at ${showTime(key.expiresAt)}`);
    return key.mayPlay ? null : breach('lacks the scope play');
  }

  private revoke(id: string, { successor, tokens, tokensLeft }: Revocation, time: number): void {
    const key = this.keys.get(id);
    if (!key) return;
    key.revokedAt = Math.min(key.revokedAt, time);
    if (tokens === undefined) return;
    const family = this.familyOf(id);
    if (successor) {
      // A successor that the key itself made takes the key's place.
      const heir = family.get(successor);
      if (heir) heir.madeBy = key.madeBy;
      key.madeBy = this.named(successor);
      return;
    }
    for (const member of family.values()) {
      member.revokedAt = Math.min(member.revokedAt, time);
      member.tokensEndedAt = Math.min(member.tokensEndedAt, tokensLeft ? time + DAY_MS : time);
    }
  }

  /** The key, with those that it made or was handed, to any depth. */
  private familyOf(id: string): Map<string, Key> {
    const family = new Map([[id, this.keys.get(id) as Key]]);
    for (let size = 0; size < family.size;) {
      size = family.size;
      for (const [other, key] of this.keys) if (key.madeBy && family.has(key.madeBy)) family.set(other, key);
    }
    return family;
  }
}
