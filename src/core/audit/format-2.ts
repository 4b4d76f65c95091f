// Format 1 and the fields that the variants added. Released, so what it covers must never change.
import { FORMAT_1 } from './format-1.js';
import type { ExportedRound, FirstRule, FirstTerm, ReceiptFormat } from './receipt-format.js';

const RULES = ['charlieCards', 'maxDoubles', 'variant'] as const;
const EVENT_FIELDS = ['bonus', 'freeBet', 'hands'];
const HAND_FIELDS = ['bonus', 'freeBet'];

/** `base` and some fields of `source`, in sorted order as in format 1. */
function extended(base: object, source: object, names: readonly string[]): object {
  const added = Object.entries(source).filter(([name]) => names.includes(name));
  return Object.fromEntries([...Object.entries(base), ...added].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function covered(round: ExportedRound): object {
  const base = FORMAT_1.covered(round) as ExportedRound;
  return {
    ...base,
    events: base.events.map((event, index) => extended(event, round.events[index], EVENT_FIELDS)),
    formatVersion: 2,
    seats: base.seats.map((seat, place) => ({
      ...seat,
      hands: seat.hands.map((hand, index) => extended(hand, round.seats[place].hands[index], HAND_FIELDS)),
    })),
    table: { ...base.table, rules: extended(base.table.rules, round.table.rules, RULES) },
  };
}

export const FORMAT_2: ReceiptFormat<FirstRule | (typeof RULES)[number], FirstTerm> = {
  covered,
  assumes: { rules: {} },
  predates: {},
};
