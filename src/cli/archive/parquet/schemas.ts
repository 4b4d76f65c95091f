// Archives are kept for years, and read as one folder: a column may be added, but never renamed, retyped or removed.
import { HAND_CELLS, type HandRow } from '../../../api/rounds/rounds-csv.js';
import { sumOver } from '../../../core/analysis/sum-over.js';
import type { LedgerLine } from '../../../core/audit/journal-entry.js';
import type { ExportedRound } from '../../../core/audit/receipt.js';
import { chipsOf } from '../../../core/books/chips.js';
import { type ActionEvent, mainStake } from '../../../core/engine/events.js';
import type { SeatRecord } from '../../../core/engine/record.js';
import { DEFAULT_RULES } from '../../../core/engine/rules.js';
import { type Column, type ColumnType, FLAG, orNull, type Table, TEXT, TIME, WHOLE } from './column.js';

interface OfRound {
  round: ExportedRound;
}

export interface RoundSource extends OfRound {
  journalIndex: number;
}

export interface HandSource extends HandRow {
  round: ExportedRound;
}

export interface LedgerSource {
  line: LedgerLine & { brand?: string | null };
  /** The export does not say it. */
  sandbox: boolean;
}

const OF_ROUND: Column<OfRound>[] = [
  ['roundId', TEXT, ({ round }) => round.id],
  ['sessionId', TEXT, ({ round }) => round.sessionId],
  ['tableId', TEXT, ({ round }) => round.tableId],
  ['variant', TEXT, ({ round }) => round.table.rules.variant ?? DEFAULT_RULES.variant],
  ['roundNumber', WHOLE, ({ round }) => round.number],
  ['startedAt', TIME, ({ round }) => round.startedAt],
  ['settledAt', TIME, ({ round }) => round.settledAt],
  // A tournament's round has the `sandbox` and `currency` of its fees, so sums by those would mix it with money.
  ['chips', TEXT, ({ round }) => (round.tournamentId ? 'tournament' : chipsOf(round))],
  ['sandbox', FLAG, ({ round }) => round.sandbox],
  ['currency', orNull(TEXT), ({ round }) => round.currency],
  ['brand', orNull(TEXT), ({ round }) => round.brand],
  ['tournamentId', orNull(TEXT), ({ round }) => round.tournamentId],
  ['stacked', FLAG, ({ round }) => round.stacked],
  ['dealerCards', TEXT, ({ round }) => round.dealer.cards.join(' ')],
  ['dealerTotal', WHOLE, ({ round }) => round.dealer.total],
];

const overSeats =
  (amountOf: (seat: SeatRecord) => number | null) =>
  ({ round }: OfRound): number =>
    sumOver(round.seats, (seat) => amountOf(seat) ?? NaN);

export const ROUNDS: Table<RoundSource> = {
  name: 'rounds',
  datedBy: 'settledAt',
  columns: [
    ...OF_ROUND,
    ['seats', WHOLE, ({ round }) => round.seats.length],
    ['hands', WHOLE, overSeats(({ hands }) => hands.length)],
    ['wagered', WHOLE, overSeats(({ wagered }) => wagered)],
    ['payout', WHOLE, overSeats(({ payout }) => payout)],
    ['net', WHOLE, overSeats(({ net }) => net)],
    ['shoeNumber', WHOLE, ({ round }) => round.shoe.number],
    ['firstCard', WHOLE, ({ round }) => round.shoe.firstCard],
    ['hash', TEXT, ({ round }) => round.hash],
    ['journalIndex', WHOLE, ({ journalIndex }) => journalIndex],
  ],
};

const asInCsv = (name: string, type: ColumnType): Column<HandSource> => [name, type, HAND_CELLS[name]];

function actionsOf({ round, seat, hand }: HandSource): ActionEvent[] {
  return round.events
    .filter((event) => event.type === 'action')
    .filter((event) => event.seat === seat.seat && event.hand === hand.id);
}

function initialBetOf({ round, seat, hand }: HandSource): number | undefined {
  if (hand.id !== 0) return 0;
  const bet = round.events.find((event) => event.type === 'bet' && event.seat === seat.seat);
  return bet?.type === 'bet' ? mainStake(bet) : undefined;
}

export const HANDS: Table<HandSource> = {
  name: 'hands',
  datedBy: 'settledAt',
  columns: [
    ...OF_ROUND,
    asInCsv('playerId', TEXT),
    asInCsv('seat', WHOLE),
    asInCsv('hand', WHOLE),
    asInCsv('cards', TEXT),
    asInCsv('total', WHOLE),
    [
      'decisions',
      TEXT,
      (source) =>
        actionsOf(source)
          .map(({ action }) => action)
          .join(' '),
    ],
    ['automatic', FLAG, (source) => actionsOf(source).some(({ automatic }) => automatic)],
    asInCsv('outcome', TEXT),
    asInCsv('bonus', orNull(TEXT)),
    ['initialBet', WHOLE, initialBetOf],
    ...[
      'bet',
      'freeBet',
      'handPayout',
      'insurance',
      'insurancePayout',
      'sideBets',
      'sideBetPayout',
      'wagered',
      'payout',
      'net',
    ].map((name) => asInCsv(name, WHOLE)),
  ],
};

export const LEDGER: Table<LedgerSource> = {
  name: 'ledger',
  datedBy: 'createdAt',
  columns: [
    ['playerId', TEXT, ({ line }) => line.playerId],
    ['sequence', WHOLE, ({ line }) => line.sequence],
    ['type', TEXT, ({ line }) => line.type],
    ['amount', WHOLE, ({ line }) => line.amount],
    ['balanceAfter', WHOLE, ({ line }) => line.balanceAfter],
    ['roundId', orNull(TEXT), ({ line }) => line.roundId],
    ['reference', orNull(TEXT), ({ line }) => line.reference],
    ['createdAt', TIME, ({ line }) => line.createdAt],
    ['chips', TEXT, ({ line, sandbox }) => chipsOf({ sandbox, currency: line.currency })],
    ['sandbox', FLAG, ({ sandbox }) => sandbox],
    ['currency', orNull(TEXT), ({ line }) => line.currency],
    ['brand', orNull(TEXT), ({ line }) => line.brand],
  ],
};
