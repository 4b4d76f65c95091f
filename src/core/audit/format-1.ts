// Released, so what it covers must never change. Each object's fields are in sorted order: for whole numbers and
// well-formed text, JSON.stringify then gives RFC 8785, and a field that replies gain later changes no hash.
import type { RecordedEvent, SeatRecord } from '../engine/record.js';
import {
  type ExportedRound,
  FIRST_RULES,
  type FirstRule,
  type FirstTerm,
  type ReceiptFormat,
} from './receipt-format.js';

function coveredEvent(event: RecordedEvent): object {
  const fields = event as unknown as Record<string, unknown>;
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

function covered(round: ExportedRound): object {
  const { table } = round;
  const { clientSeed, committedAt, firstCard, number, serverSeedHash } = round.shoe;
  const { betStep, id, maxBet, maxSideBet, minBet, seats, sideBets } = table;
  const rules: Record<string, unknown> = {};
  for (const name of FIRST_RULES) rules[name] = table.rules[name];
  return {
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
    table: { betStep, id, maxBet, maxSideBet, minBet, rules, seats, sideBets },
    tableId: round.tableId,
    turn: round.turn,
  };
}

export const FORMAT_1: ReceiptFormat<FirstRule, FirstTerm> = {
  covered,
  assumes: { rules: { variant: 'classic', charlieCards: 0, maxDoubles: 1 } },
  predates: { blackjackTie: 'win' },
};
