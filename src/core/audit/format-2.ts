// Format 1 and the fields that the variants added. Once released, what it covers must never change.
import type { RoundRecord } from '../engine/record.js';
import { type Format1Rule, FORMAT_1, type Term } from './format-1.js';
import type { ReceiptFormat, TableTerms } from './receipt.js';

const RULES = ['charlieCards', 'maxDoubles', 'variant'] as const;
const EVENT_FIELDS = ['bonus', 'freeBet', 'hands'];
const HAND_FIELDS = ['bonus', 'freeBet'];

/** `base` and some fields of `source`, in sorted order as in format 1. */
function extended(base: object, source: object, names: readonly string[]): object {
  const added = Object.entries(source).filter(([name]) => names.includes(name));
  return Object.fromEntries([...Object.entries(base), ...added].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function covered(round: RoundRecord, table: TableTerms): object {
  const base = FORMAT_1.covered(round, table) as RoundRecord & { table: TableTerms };
  return {
    ...base,
    events: base.events.map((event, index) => extended(event, round.events[index], EVENT_FIELDS)),
    formatVersion: 2,
    seats: base.seats.map((seat, place) => ({
      ...seat,
      hands: seat.hands.map((hand, index) => extended(hand, round.seats[place].hands[index], HAND_FIELDS)),
    })),
    table: { ...base.table, rules: extended(base.table.rules, table.rules, RULES) },
  };
}

export const FORMAT_2: ReceiptFormat<Format1Rule | (typeof RULES)[number], Term> = {
  covered,
  assumes: { rules: {} },
  predates: {},
};
