import type { HandRecord, RoundRecord, SeatRecord } from '../../core/engine/record.js';
import type { Cell } from '../http/csv.js';
import type { Identity } from '../players/players.store.js';

export interface HandRow {
  round: RoundRecord;
  seat: SeatRecord;
  hand: HandRecord;
  player?: Identity;
}

const sum = (amounts: (number | null)[]): number =>
  amounts.reduce((total: number, amount) => total + (amount ?? 0), 0);

/** What belongs to the seat goes on its first hand's row alone, so that every column can be summed. */
function oncePerSeat(amountOf: (seat: SeatRecord) => number): (row: HandRow) => number {
  return ({ seat, hand }) => (hand.id === 0 ? amountOf(seat) : 0);
}

const insurance = oncePerSeat((seat) => seat.insurance);
const sideBets = oncePerSeat((seat) => sum(seat.sideBets.map(({ amount }) => amount)));
const sideBetPayout = oncePerSeat((seat) => sum(seat.sideBets.map(({ payout }) => payout)));
const insurancePayout = oncePerSeat(
  (seat) => (seat.payout ?? 0) - sum([...seat.hands, ...seat.sideBets].map(({ payout }) => payout)),
);
const wagered = (row: HandRow): number => row.hand.bet + insurance(row) + sideBets(row);
const payout = (row: HandRow): number => (row.hand.payout ?? 0) + insurancePayout(row) + sideBetPayout(row);

export const HAND_CELLS: Record<string, (row: HandRow) => Cell> = {
  roundId: ({ round }) => round.id,
  sessionId: ({ round }) => round.sessionId,
  tableId: ({ round }) => round.tableId,
  roundNumber: ({ round }) => round.number,
  startedAt: ({ round }) => round.startedAt,
  settledAt: ({ round }) => round.settledAt,
  sandbox: ({ round }) => round.sandbox,
  stacked: ({ round }) => round.stacked,
  playerId: ({ seat }) => seat.playerId,
  playerName: ({ player }) => player?.name ?? '',
  seat: ({ seat }) => seat.seat,
  hand: ({ hand }) => hand.id,
  cards: ({ hand }) => hand.cards.join(' '),
  total: ({ hand }) => hand.total,
  dealerCards: ({ round }) => round.dealer.cards.join(' '),
  dealerTotal: ({ round }) => round.dealer.total,
  outcome: ({ hand }) => hand.outcome,
  bet: ({ hand }) => hand.bet,
  handPayout: ({ hand }) => hand.payout,
  insurance,
  insurancePayout,
  sideBets,
  sideBetPayout,
  wagered,
  payout,
  net: (row) => payout(row) - wagered(row),
  hash: ({ round }) => round.hash,
  freeBet: ({ hand }) => hand.freeBet ?? 0,
  bonus: ({ hand }) => hand.bonus ?? null,
  currency: ({ round }) => round.currency ?? null,
  brand: ({ round }) => round.brand ?? null,
  externalId: ({ player }) => player?.externalId ?? null,
  tournamentId: ({ round }) => round.tournamentId ?? null,
};

export const ROUND_COLUMNS = Object.keys(HAND_CELLS);

const NO_HAND: HandRecord = { id: 0, cards: [], total: 0, soft: false, bet: 0, outcome: null, payout: null };
const OF_HANDS = /^(hand|total|dealerTotal|bet|handPayout|insurancePayout|sideBet|freeBet)/;

/** A damaged round has a row for each seat, with the sums that the reports go by. With no seat it still has a row. */
function damagedRows(
  round: RoundRecord,
  seats: Partial<SeatRecord>[],
  players: Map<string, Identity>,
): Cell[][] {
  return (seats.length > 0 ? seats : [{}]).map((seat) => {
    const row = { round, seat: seat as SeatRecord, hand: NO_HAND, player: players.get(seat.playerId ?? '') };
    const own: Record<string, Cell | undefined> = {
      outcome: 'damaged',
      wagered: seat.wagered,
      payout: seat.payout,
      net: seat.net,
    };
    return ROUND_COLUMNS.map((name) =>
      OF_HANDS.test(name) ? null : ((name in own ? own[name] : HAND_CELLS[name](row)) ?? null),
    );
  });
}

/** One row for each hand; with `playerId`, only that player's, so that they add up to its ledger. */
export function handRows(rounds: RoundRecord[], players: Map<string, Identity>, playerId?: string): Cell[][] {
  const cells = Object.values(HAND_CELLS);
  return rounds.flatMap((round) => {
    const seats = round.seats.filter((seat) => playerId === undefined || seat.playerId === playerId);
    if (round.damaged) return damagedRows(round, seats, players);
    return seats
      .flatMap((seat) =>
        seat.hands.map((hand) => ({ round, seat, hand, player: players.get(seat.playerId) })),
      )
      .map((row) => cells.map((cell) => cell(row)));
  });
}
