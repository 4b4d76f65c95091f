// Works out each player's limits from what was asked for, not from what the service says that they became.
import { DAY_MS } from '../../books/durations.js';
import type { LoggedAction } from '../journal-entry.js';
import { NEVER, statesAt, type Timing, timingOf } from './timing.js';

const NAMES = [
  'maxStake',
  'dailyLoss',
  'weeklyLoss',
  'monthlyLoss',
  'maxOpenRounds',
  'minRoundSeconds',
  'realityCheckMinutes',
] as const;

export type LimitName = (typeof NAMES)[number];

/** Null is no limit. */
type Values = Partial<Record<LimitName, number | null>>;

export interface LimitsState extends Timing {
  staff: Values;
  own: Values;
  waiting: Partial<Record<LimitName, { value: number | null; until: number }>>;
  /** When the player last acknowledged a reality check. */
  checkedAt: number;
  /** When it first had reality checks. */
  checkedSince: number;
}

export type LimitsProgress = [playerId: string, LimitsState[]][];

const UNLIMITED: LimitsState = {
  from: 0,
  by: 0,
  staff: {},
  own: {},
  waiting: {},
  checkedAt: 0,
  checkedSince: NEVER,
};

/** The more, the more play it allows. */
function leeway(name: LimitName, value: number | null | undefined): number {
  if (value === null || value === undefined) return Infinity;
  return name === 'minRoundSeconds' ? -value : value;
}

function ownAt({ own, waiting }: LimitsState, name: LimitName, time: number): number | null {
  const loosening = waiting[name];
  return loosening && loosening.until <= time ? loosening.value : (own[name] ?? null);
}

/** The stricter of the player's and staff's. `waitsUntil` is there while a loosening of it waits. */
export function limitAt(
  state: LimitsState,
  name: LimitName,
  time: number,
): { value: number | null; waitsUntil?: number } {
  const [staff, own] = [state.staff[name] ?? null, ownAt(state, name, time)];
  if (leeway(name, staff) <= leeway(name, own)) return { value: staff };
  const until = state.waiting[name]?.until ?? time;
  return { value: own, waitsUntil: until > time ? until : undefined };
}

/** In 0.2.0, a limit that was left out was removed. So there only the result tells what was asked for. */
function askedFor({ details, after, committedAt }: LoggedAction, isOwn: boolean): Values {
  if (committedAt) return details as Values;
  const { staff, own, pending } = after as Record<'staff' | 'own', Values> & {
    pending: LimitsState['waiting'];
  };
  const ownAsked = (name: LimitName): Values[LimitName] => (pending[name] ? pending[name].value : own[name]);
  return Object.fromEntries(NAMES.map((name) => [name, (isOwn ? ownAsked(name) : staff[name]) ?? null]));
}

function change(state: LimitsState, entry: LoggedAction): void {
  const time = Date.parse(entry.createdAt);
  const isOwn = entry.actor?.id === entry.subjectId || 'actAs' in (entry.details as object);
  const asked = askedFor(entry, isOwn);
  if (asked.realityCheckMinutes) state.checkedSince = Math.min(state.checkedSince, state.by);
  for (const name of NAMES) {
    const value = asked[name];
    if (value === undefined) continue;
    if (!isOwn) {
      state.staff[name] = value;
      continue;
    }
    const present = ownAt(state, name, time);
    if (leeway(name, value) <= leeway(name, present)) {
      state.own[name] = value;
      delete state.waiting[name];
    } else if (state.waiting[name]?.value !== value) {
      state.own[name] = present;
      state.waiting[name] = { value, until: time + DAY_MS };
    }
  }
}

/** The limits of the players that have any, from the last that the ledger has reached. */
export class Limits {
  private readonly players: Map<string, LimitsState[]>;

  constructor(progress?: LimitsProgress) {
    this.players = new Map(progress);
  }

  get progress(): LimitsProgress {
    return [...this.players];
  }

  /** `reached` is the time up to which the ledger has been judged. */
  add(entry: LoggedAction, reached: number): void {
    const { action, subjectId, createdAt } = entry;
    if (action !== 'limits-changed' && action !== 'reality-check-acknowledged') return;
    const states = this.players.get(subjectId) ?? [UNLIMITED];
    const state = { ...structuredClone(states[states.length - 1]), ...timingOf(entry) };
    if (action === 'limits-changed') change(state, entry);
    else state.checkedAt = Date.parse(createdAt);
    while (states.length > 1 && states[1].by < reached) states.shift();
    states.push(state);
    this.players.set(subjectId, states);
  }

  /** Those that a stake at `time` may have met. */
  at(playerId: string, time: number): LimitsState[] | undefined {
    const states = this.players.get(playerId);
    return states && statesAt(states, time);
  }

  checkedSince(playerId: string): number {
    return this.players.get(playerId)?.at(-1)?.checkedSince ?? NEVER;
  }
}
