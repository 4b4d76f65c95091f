import type { Limits } from '../engine/limits.js';
import type { RecordedEvent, RoundRecord, SeatRecord } from '../engine/record.js';
import type { Rules } from '../engine/rules.js';
import { sha256OfText } from '../engine/sha256.js';

export const FORMAT_VERSION = 1;

/** What a round needs to know of its table to stand alone. */
export interface TableTerms extends Limits {
  id: string;
  rules: Rules;
}

/** A line of the NDJSON export. */
export interface ExportedRound extends RoundRecord {
  table: TableTerms;
  formatVersion: number;
}

export function termsOf({
  id,
  rules,
  minBet,
  maxBet,
  betStep,
  seats,
  sideBets,
  maxSideBet,
}: TableTerms): TableTerms {
  return { id, rules, minBet, maxBet, betStep, seats, sideBets, maxSideBet };
}

// Below are the fields that format 1 covers, each object's in sorted order. For whole numbers and well-formed text,
// JSON.stringify then gives RFC 8785, and a field that replies gain later changes no hash.

function coveredEvent(event: RecordedEvent): object {
  const fields: Record<string, unknown> = { ...event };
  const { action, amount, at, automatic, card, hand, newHand, outcome, seat, sequence, type } = fields;
  const sideBets =
    fields.sideBets &&
    Object.fromEntries(Object.entries(fields.sideBets).sort(([a], [b]) => (a < b ? -1 : 1)));
  return {
    action,
    amount,
    at,
    automatic,
    card,
    for: fields.for,
    hand,
    newHand,
    outcome,
    seat,
    sequence,
    sideBets,
    type,
  };
}

function coveredSeat({
  bet,
  hands,
  insurance,
  net,
  payout,
  playerId,
  seat,
  sideBets,
  wagered,
}: SeatRecord): object {
  return {
    bet,
    hands: hands.map(({ bet, cards, id, outcome, payout, soft, total }) => ({
      bet,
      cards,
      id,
      outcome,
      payout,
      soft,
      total,
    })),
    insurance,
    net,
    payout,
    playerId,
    seat,
    sideBets: sideBets.map(({ amount, outcome, payout, type }) => ({ amount, outcome, payout, type })),
    wagered,
  };
}

function coveredRules(rules: Rules): object {
  return {
    blackjackPays: rules.blackjackPays,
    blackjackTie: rules.blackjackTie,
    dealerHitsSoft17: rules.dealerHitsSoft17,
    decks: rules.decks,
    doubleAfterSplit: rules.doubleAfterSplit,
    doubleAnyCards: rules.doubleAnyCards,
    doubleOn: rules.doubleOn,
    evenMoney: rules.evenMoney,
    hitSplitAces: rules.hitSplitAces,
    holeCard: rules.holeCard,
    insurance: rules.insurance,
    maxHands: rules.maxHands,
    penetrationPercent: rules.penetrationPercent,
    resplitAces: rules.resplitAces,
    splitBy: rules.splitBy,
    surrender: rules.surrender,
    surrenderAfterHit: rules.surrenderAfterHit,
    tieReturns: rules.tieReturns,
  };
}

/** The round's `hash`: a receipt for it and, through `previousHash`, for the session before it. */
export function hashRound(round: RoundRecord, table: TableTerms): string {
  const { clientSeed, committedAt, firstCard, number, serverSeedHash } = round.shoe;
  const { betStep, id, maxBet, maxSideBet, minBet, seats, sideBets } = table;
  const covered = {
    deadline: round.deadline,
    dealer: { cards: round.dealer.cards, soft: round.dealer.soft, total: round.dealer.total },
    events: round.events.map(coveredEvent),
    formatVersion: 1,
    id: round.id,
    number: round.number,
    phase: round.phase,
    previousHash: round.previousHash,
    sandbox: round.sandbox,
    seats: round.seats.map(coveredSeat),
    sessionId: round.sessionId,
    settledAt: round.settledAt,
    shoe: { clientSeed, committedAt, firstCard, number, serverSeedHash },
    stacked: round.stacked,
    startedAt: round.startedAt,
    table: { betStep, id, maxBet, maxSideBet, minBet, rules: coveredRules(table.rules), seats, sideBets },
    tableId: round.tableId,
    turn: round.turn,
  };
  return sha256OfText(JSON.stringify(covered));
}
