// What sets the session of a tournament's entry apart from any other private one.
import { finalChips, type Score } from '../books/tournament.js';
import { Problem } from '../problems/problem.js';
import type { Player } from './circumstances.js';
import type { Funds } from './spending.js';

/** Its chips are in no account. The session holds them, and so its version guards them. */
export interface Entry extends Score {
  tournamentId: string;
  startsAt: number;
  endsAt: number;
  /** What an unplayed round costs. */
  minBet: number;
}

interface MayBeEntry {
  entry?: Entry;
  status: string;
  closedBecause?: string;
  changedAt: number;
}

export const tournamentNotOpen = (why: string, when?: { startsAt?: string; endedAt?: string }): Problem =>
  new Problem('tournament-not-open', `The tournament ${why}.`, when);

export function requireOpenHours({ entry, closedBecause }: MayBeEntry, now: number): void {
  if (!entry) return;
  const { startsAt, endsAt } = entry;
  if (closedBecause === 'tournament-end' && now < endsAt) throw tournamentNotOpen('was cancelled');
  if (now >= startsAt && now < endsAt) return;
  const at = new Date(now < startsAt ? startsAt : endsAt).toISOString();
  throw now < startsAt
    ? tournamentNotOpen(`starts at ${at}. Bet then`, { startsAt: at })
    : tournamentNotOpen(`ended at ${at}. See its standings`, { endedAt: at });
}

/** The player as it stakes in this session. An entrant has the entry's chips, and of its standing only restrictions. */
export function stakerIn({ entry }: MayBeEntry, player: Player): Player {
  if (!entry) return player;
  return {
    ...player,
    account: { ...player.account, balance: entry.chips, wallet: null },
    standing: player.standing && { ...player.standing, staff: {}, own: {}, pending: {} },
  };
}

/** `funds` are those of the viewer's account. Staff have none, here too. */
export function fundsIn({ entry, status, changedAt }: MayBeEntry, funds: Funds): Funds {
  if (!entry || funds.balance === null) return funds;
  const hasEnded = status === 'closed' && changedAt >= entry.endsAt;
  return { balance: hasEnded ? finalChips(entry, entry.minBet) : entry.chips, allowance: null };
}
