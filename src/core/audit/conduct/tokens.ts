import { MINUTE_MS } from '../../books/durations.js';
import { showId } from '../difference.js';
import type { LedgerLine, LoggedAction } from '../journal-entry.js';
import type { Breach } from './breach.js';
import type { Keys } from './keys.js';
import { endOf, NEVER, showTime, timingOf } from './timing.js';

const MOST_LIVE = 20;
const ENDED_KEPT = 10;
const LAUNCH_CODE_MS = MINUTE_MS;

interface End {
  /** The last time at which it may have worked. */
  at: number;
  how: string;
}

interface Token {
  /** The journal has none for a sign-up's token, nor for the first and the launched tokens of 0.2.0. */
  id?: string;
  since: number;
  madeBy?: string;
  end?: End;
}

interface Holder {
  tokens: Token[];
  /** The latest end of those that were dropped from the list. */
  forgottenUntil?: number;
  erasedAt?: number;
}

export type TokensProgress = [playerId: string, Holder][];

interface Logged {
  tokenId?: string;
  expiresAt?: string | null;
}

const expiry = (time: number): End | undefined =>
  time < NEVER ? { at: time - 1, how: 'expired' } : undefined;

/** Tokens that are made at once may commit in another order. */
const byAge = ({ since: a, id: first = '' }: Token, { since: b, id: second = '' }: Token): number =>
  a - b || Number(first > second) - Number(first < second);

function end(tokens: Token[], at: number, how: string): void {
  for (const token of tokens) if (at < (token.end?.at ?? NEVER)) token.end = { at, how };
}

/** If a sign-up's token is the only one with no id, the first unknown id is its. Then no second one can pass for it. */
function nameFirst(tokens: Token[], id: string | undefined): Token | undefined {
  const [first, another] = tokens.filter((token) => !token.id);
  return first?.since === 0 && !another ? Object.assign(first, { id }) : undefined;
}

/** Each player's live tokens, and the last few that ended. Any other token cannot have worked. */
export class Tokens {
  private readonly holders: Map<string, Holder>;

  constructor(
    progress: TokensProgress | undefined,
    private readonly keys: Keys,
  ) {
    this.holders = new Map(progress);
  }

  get progress(): TokensProgress {
    return [...this.holders];
  }

  /** A player who signs up alone has only its first grant in the journal. */
  addTransfer({ playerId, sequence }: LedgerLine): void {
    if (sequence === 1) this.holder(playerId);
  }

  add(entry: LoggedAction): void {
    const { action, subjectId, details, actor, createdAt, committedAt } = entry;
    const { tokenId: id, expiresAt } = (entry.after ?? {}) as Logged;
    const [decided, { by }] = [Date.parse(createdAt), timingOf(entry)];
    const token = { id, since: decided, madeBy: this.keys.named(actor?.id), end: expiry(endOf(expiresAt)) };
    switch (action) {
      case 'player-created':
        return void this.holders.set(subjectId, { tokens: [token] });
      case 'token-replaced':
        end(this.holder(subjectId).tokens, by, 'was replaced');
        return this.give(subjectId, token, by);
      case 'token-created':
        return this.give(subjectId, token, by);
      case 'launch-redeemed': {
        const madeBy = this.keys.named((details as { madeBy: string | null }).madeBy);
        return this.give(subjectId, { ...token, madeBy }, by);
      }
      case 'launch-created': {
        if (committedAt) return;
        // 0.2.0 did not log whether the code was redeemed, or when.
        const life = (details as { expiresInSeconds: number }).expiresInSeconds * 1000;
        return this.give(subjectId, { ...token, end: expiry(decided + LAUNCH_CODE_MS + life) }, by);
      }
      case 'token-ended':
        return this.signOut(this.holder(subjectId), id, by);
      case 'player-erased':
        this.holder(subjectId).erasedAt = by;
        return;
      case 'database-recovered':
        for (const { tokens } of this.holders.values()) end(tokens, by, 'was ended by a recovery');
    }
  }

  /** Without a token, only an erasure is judged. */
  judge(playerId: string, tokenId: string | undefined, time: number): Breach | null {
    const holder = this.holders.get(playerId);
    if (!holder) return null;
    const { tokens, forgottenUntil = -Infinity, erasedAt = NEVER } = holder;
    if (time > erasedAt)
      return { rule: 'erasure', what: `was erased at ${showTime(erasedAt)}, which ended each token` };
    if (tokenId === undefined) return null;
    const known =
      tokens.find(({ id }) => id === tokenId) ??
      (time > forgottenUntil ? nameFirst(tokens, tokenId) : undefined);
    if (!known && time <= forgottenUntil) return null;
    const candidates = known ? [known] : tokens.filter(({ id }) => !id);
    if (candidates.some((token) => time <= this.endOf(token).at)) return null;
    const last = candidates.map((token) => this.endOf(token)).sort((a, b) => b.at - a.at)[0];
    const why = last ? `${last.how} after ${showTime(last.at)}` : 'is none of its live tokens in the journal';
    return { rule: 'token', what: `used token ${showId(tokenId)}, which ${why}` };
  }

  private endOf({ madeBy, end: own = { at: NEVER, how: '' } }: Token): End {
    const at = this.keys.tokensEndedAt(madeBy);
    return at < own.at ? { at, how: `ended with the revoked key ${showId(madeBy)}` } : own;
  }

  private holder(playerId: string): Holder {
    const holder = this.holders.get(playerId) ?? { tokens: [{ since: 0 }] };
    this.holders.set(playerId, holder);
    return holder;
  }

  private signOut(holder: Holder, id: string | undefined, time: number): void {
    let token = holder.tokens.find((known) => known.id === id) ?? nameFirst(holder.tokens, id);
    if (!token) holder.tokens.push((token = { id, since: 0 }));
    end([token], time, 'was signed out');
  }

  private give(playerId: string, token: Token, by: number): void {
    const holder = this.holder(playerId);
    const { tokens } = holder;
    // Those that surely count: one with no id may not exist, and one of a revoked key may have gone already.
    const live = tokens.filter(
      (held) => held.id && this.endOf(held).at >= by && this.keys.tokensEndedAt(held.madeBy) === NEVER,
    );
    const oldestKept = token.id && live.sort(byAge).at(1 - MOST_LIVE);
    if (oldestKept) {
      // A launch of 0.2.0 gave its token up to a minute after the time that is known.
      const older = tokens.filter((held) => (held.id || !held.end) && byAge(held, oldestKept) < 0);
      end(older, by, `made room for a later one, as a player has ${MOST_LIVE}`);
    }

    const ended = tokens.filter((held) => this.endOf(held).at < token.since);
    const dropped = ended.sort((a, b) => this.endOf(b).at - this.endOf(a).at).slice(ENDED_KEPT);
    for (const held of dropped)
      holder.forgottenUntil = Math.max(holder.forgottenUntil ?? 0, this.endOf(held).at);
    holder.tokens = [...tokens.filter((held) => !dropped.includes(held)), token];
  }
}
