import { cardName } from './card.js';
import type { GameEvent } from './events.js';
import type { Hand, Outcome } from './hand.js';
import type { Phase } from './legality.js';
import type { Rules } from './rules.js';
import type { Seat } from './seat.js';
import type { Paytables, SideBetType } from './side-bets.js';
import { variantOf } from './variants/index.js';

export const AUTOMATIC_CAUSES = ['timeout', 'abandoned', 'staff', 'recovery', 'tournament-end'] as const;
export type AutomaticCause = (typeof AUTOMATIC_CAUSES)[number];

/** What made a bet or a decision: exactly one of these, from receipt format 3. An id opens nothing. */
export interface Mover {
  tokenId?: string;
  /** A staff key that played for the player. */
  keyId?: string;
  automaticBecause?: AutomaticCause;
}

export type RecordedEvent = GameEvent & Mover & { sequence: number; at: string };

export interface CardsRecord {
  cards: string[];
  total: number;
  soft: boolean;
}

export interface HandRecord extends CardsRecord {
  id: number;
  bet: number;
  outcome: Outcome | null;
  payout: number | null;
  /** In Free Bet only. */
  freeBet?: number;
  /** With the outcome `bonus` only. */
  bonus?: string;
}

export interface SideBetRecord {
  type: SideBetType;
  amount: number;
  outcome: string | null;
  payout: number | null;
}

export interface SeatRecord {
  seat: number;
  playerId: string;
  bet: number;
  insurance: number;
  sideBets: SideBetRecord[];
  wagered: number;
  payout: number | null;
  net: number | null;
  hands: HandRecord[];
}

export interface ShoeRecord {
  number: number;
  serverSeedHash: string;
  committedAt: string;
  clientSeed: string;
  firstCard: number;
  serverSeed: string | null;
}

/** The terms of its table that a round keeps itself. */
export interface RoundTerms {
  /** Null for plain chips. */
  currency: string | null;
  /** Of the side bets that the table offers. */
  paytables: Paytables;
}

/** A round as it is stored and shown. It holds only what the whole table has seen. */
export interface RoundRecord {
  id: string;
  /** Only on a stand-in for a round whose stored record cannot be read. It has no events and no cards. */
  damaged?: boolean;
  sessionId: string;
  tableId: string;
  number: number;
  phase: Phase;
  sandbox: boolean;
  /**
   * Its players', if they have one. The hash covers neither, but it has the currency as `table.currency`.
   * They are left out and not null, so that any other round has no further field outside its hash.
   */
  currency?: string;
  brand?: string;
  stacked: boolean;
  turn: { seat: number; hand: number } | null;
  deadline: string | null;
  dealer: CardsRecord;
  seats: SeatRecord[];
  shoe: ShoeRecord;
  events: RecordedEvent[];
  startedAt: string;
  settledAt: string | null;
  previousHash: string | null;
  hash: string | null;
  /** These three are there from receipt format 3, and are fixed at the first bet, as the format is. */
  release?: string;
  tournamentId?: string | null;
  table?: Partial<RoundTerms>;
  formatVersion: number;
}

/** Whether the round's format has its release, its own terms and its movers. */
export const hasProvenance = ({ formatVersion }: Pick<RoundRecord, 'formatVersion'>): boolean =>
  formatVersion >= 3;

export function recordCards({ cards, total, soft }: Hand): CardsRecord {
  return { cards: cards.map(cardName), total, soft };
}

export function recordSeat(rules: Rules, seat: Seat, playerId: string): SeatRecord {
  const settled = seat.hands[0].outcome !== null;
  return {
    seat: seat.number,
    playerId,
    bet: seat.bet,
    insurance: seat.insurance,
    sideBets: seat.sideBets.map(({ type, amount, result }) => ({
      type,
      amount,
      outcome: result?.outcome ?? null,
      payout: result?.payout ?? null,
    })),
    wagered: seat.wagered,
    payout: settled ? seat.payout : null,
    net: settled ? seat.payout - seat.wagered : null,
    hands: seat.hands.map((hand) => ({
      id: hand.id,
      cards: hand.cards.map(cardName),
      total: hand.total,
      soft: hand.soft,
      bet: hand.bet,
      outcome: hand.outcome,
      payout: settled ? hand.payout : null,
      freeBet: variantOf(rules).isFree ? hand.freeBet : undefined,
      bonus: hand.bonus ?? undefined,
    })),
  };
}

export function playerAt(round: Pick<RoundRecord, 'seats'>, seat: number): string {
  const found = round.seats.find((candidate) => candidate.seat === seat);
  if (!found) throw new RangeError(`seat ${seat} is not in the round`);
  return found.playerId;
}
