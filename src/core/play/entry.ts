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

export const tournamentNotOpen = (why: string): Problem =>
  new Problem('tournament-not-open', `The tournament ${why}.`);

export function requireOpenHours({ entry, closedBecause }: MayBeEntry, now: number): void {
  if (!entry) return;
  const { startsAt, endsAt } = entry;
  if (closedBecause === 'tournament-end' && now < endsAt) throw tournamentNotOpen('was cancelled');
  if (now < startsAt) throw tournamentNotOpen(`starts at ${new Date(startsAt).toISOString()}. Bet then`);
  if (now >= endsAt) throw tournamentNotOpen(`ended at ${new Date(endsAt).toISOString()}. See its standings`);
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
