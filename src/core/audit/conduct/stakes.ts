import { MINUTE_MS } from '../../books/durations.js';
import type { LedgerLine } from '../journal-entry.js';
import { type Breach, breachOfAll } from './breach.js';
import { limitAt, type LimitName, type Limits, type LimitsState } from './limits.js';
import type { OpenRounds } from './open-rounds.js';
import { LONGEST_COMMIT_MS, showTime } from './timing.js';
import { type PackedUsage, Usage } from './usage.js';

const BETS = new Set(['bet', 'side-bet']);
const STAKES = new Set([...BETS, 'double', 'split', 'insurance', 'entry-fee']);
const PAYOUTS = new Set(['payout', 'prize', 'refund']);
const LOSSES = [
  ['dailyLoss', 'day'],
  ['weeklyLoss', 'week'],
  ['monthlyLoss', 'month'],
] as const;

export type StakesProgress = [playerId: string, ...PackedUsage][];

/** Says what went past the limit, if anything did. */
type Test = (limit: number, state: LimitsState) => string | false;

function judge(states: LimitsState[], name: LimitName, time: number, test: Test): Breach | null {
  return breachOfAll(states, (state) => {
    const { value, waitsUntil } = limitAt(state, name, time);
    const excess = value !== null && test(value, state);
    const wait = waitsUntil ? `, whose loosening had to wait 24 hours, until ${showTime(waitsUntil)}` : '';
    return excess ? { rule: name, what: `${excess}, against a limit of ${value}${wait}` } : null;
  });
}

/** Follows the ledger, which has each player's stakes and payouts in the order of their commits. */
export class Stakes {
  private readonly usages: Map<string, Usage>;
  /** The last wallet's debit, which is in one commit with the stakes that follow it. */
  private debit?: { line: LedgerLine; earliest: number };

  constructor(
    progress: StakesProgress | undefined,
    private readonly limits: Limits,
    private readonly rounds: OpenRounds,
  ) {
    this.usages = new Map(progress?.map(([playerId, ...packed]) => [playerId, new Usage(...packed)]));
  }

  get progress(): StakesProgress {
    return [...this.usages].map(([playerId, usage]) => [playerId, ...usage.packed]);
  }

  /** `isOrdered` says whether the release that wrote the line dated each bet after the settlements that it rested on. */
  add(line: LedgerLine, time: number, isOrdered: boolean): (Breach | null)[] | undefined {
    const { playerId, sequence, type, amount, roundId } = line;
    let usage = this.usages.get(playerId);
    if (!usage) this.usages.set(playerId, (usage = new Usage()));
    const earliest = this.earliestOf(line, time, usage);
    const isStake = STAKES.has(type);
    usage.addEntry(time, isStake || PAYOUTS.has(type) ? -amount : 0);
    const bets =
      BETS.has(type) && roundId ? this.rounds.stake(roundId, playerId, -amount, type === 'bet') : 0;
    const gap = bets > 0 && bets === -amount ? usage.beginRound(earliest, time, sequence) : undefined;
    if (usage.isSittingTooLong(sequence) && time <= this.limits.checkedSince(playerId))
      usage.sittingSince = time;

    const states = isStake && this.limits.at(playerId, time);
    if (!states) return undefined;
    const held = (name: LimitName, test: Test): Breach | null => judge(states, name, time, test);
    const breaches = LOSSES.map(([name, period]) =>
      held(
        name,
        (limit) => usage[name] > limit && `brought the ${period}'s loss to ${usage[name]} with its ${type}`,
      ),
    );
    if (bets > 0) breaches.push(held('maxStake', (limit) => bets > limit && `bet ${bets}`));
    if (gap === undefined) return breaches;
    return [
      ...breaches,
      held(
        'minRoundSeconds',
        (limit) => gap < limit * 1000 && `bet ${gap / 1000} s after its last round began`,
      ),
      held('maxOpenRounds', (limit) => {
        const others = this.rounds.othersOpen(
          playerId,
          roundId as string,
          isOrdered ? time : time + LONGEST_COMMIT_MS,
        );
        return others >= limit && `had ${others + 1} rounds under way`;
      }),
      held('realityCheckMinutes', (limit, { checkedAt }) => {
        const minutes = Math.floor((earliest - Math.max(usage.sittingSince, checkedAt)) / MINUTE_MS);
        return minutes >= limit && `had played for ${minutes} min with no reality check`;
      }),
    ];
  }

  /** An account's times never go back, so a line with the time of the one before may have been decided earlier. */
  private earliestOf(line: LedgerLine, time: number, { lastEntryAt }: Usage): number {
    const { line: debit, earliest: ofDebit = time } = this.debit ?? {};
    if (debit?.playerId === line.playerId && debit.sequence === line.sequence - 1) return ofDebit;
    const earliest = time > lastEntryAt ? time : time - LONGEST_COMMIT_MS;
    if (line.type === 'wallet-debit') this.debit = { line, earliest };
    return earliest;
  }
}
