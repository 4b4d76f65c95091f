// Format 2, and who dealt the round, who played it and what its side bets pay. Once released, what it covers must
// never change. Every new round is hashed here, so the fields are written out in sorted order as in format 1.
import type { RecordedEvent, SeatRecord } from '../engine/record.js';
import { type ExportedRound, FIRST_RULES, type FirstTerm, type ReceiptFormat } from './receipt-format.js';

const RULES = [...FIRST_RULES, 'charlieCards' as const, 'maxDoubles' as const, 'variant' as const].sort();

/** For objects whose keys are data. JavaScript puts keys that are numbers in numeric order, so name no line 7 beside a 19. */
function sorted(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([name, inner]) => [name, sorted(inner)]));
}

function coveredEvent(event: RecordedEvent): object {
  const fields = event as unknown as Record<string, unknown>;
  return {
    action: fields.action,
    amount: fields.amount,
    at: fields.at,
    automatic: fields.automatic,
    automaticBecause: fields.automaticBecause,
    bonus: fields.bonus,
    card: fields.card,
    for: fields.for,
    freeBet: fields.freeBet,
    hand: fields.hand,
    hands: fields.hands,
    keyId: fields.keyId,
    newHand: fields.newHand,
    outcome: fields.outcome,
    seat: fields.seat,
    sequence: fields.sequence,
    sideBets: sorted(fields.sideBets),
    tokenId: fields.tokenId,
    type: fields.type,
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
    hands: hands.map(({ bet, bonus, cards, freeBet, id, outcome, payout, soft, total }) => ({
      bet,
      bonus,
      cards,
      freeBet,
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

function coveredTable(table: ExportedRound['table']): object {
  const { betStep, currency, id, maxBet, maxSideBet, minBet, seats, sideBets } = table;
  const paytables = sorted(table.paytables);
  const rules = Object.fromEntries(RULES.map((name) => [name, table.rules[name]]));
  return { betStep, currency, id, maxBet, maxSideBet, minBet, paytables, rules, seats, sideBets };
}

function covered(round: ExportedRound): object {
  const { clientSeed, committedAt, firstCard, number, serverSeedHash } = round.shoe;
  return {
    deadline: round.deadline,
    dealer: { cards: round.dealer.cards, soft: round.dealer.soft, total: round.dealer.total },
    events: round.events.map(coveredEvent),
    formatVersion: 3,
    id: round.id,
    number: round.number,
    phase: round.phase,
    previousHash: round.previousHash,
    release: round.release,
    sandbox: round.sandbox,
    seats: round.seats.map(coveredSeat),
    sessionId: round.sessionId,
    settledAt: round.settledAt,
    shoe: { clientSeed, committedAt, firstCard, number, serverSeedHash },
    stacked: round.stacked,
    startedAt: round.startedAt,
    table: coveredTable(round.table),
    tableId: round.tableId,
    tournamentId: round.tournamentId,
    turn: round.turn,
  };
}

export const FORMAT_3: ReceiptFormat<(typeof RULES)[number], FirstTerm> = {
  covered,
  assumes: { rules: {} },
  predates: {},
};
