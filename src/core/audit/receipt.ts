import type { RoundRecord } from '../engine/record.js';
import type { Rules } from '../engine/rules.js';
import { sha256OfText } from '../engine/sha256.js';
import { difference, mismatch } from './difference.js';
import { FORMAT_1 } from './format-1.js';
import { FORMAT_2 } from './format-2.js';
import { FORMAT_3 } from './format-3.js';
import type { ExportedRound, ReceiptFormat, TableTerms } from './receipt-format.js';

export type { ExportedRound, TableTerms };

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

/** A round with all its table's terms. */
export function receiptOf(
  { table: kept, formatVersion, ...round }: RoundRecord,
  table: TableTerms,
): ExportedRound {
  return Object.assign(round, { table: Object.assign(termsOf(table), kept), formatVersion });
}

type AnyFormat = ReceiptFormat<keyof Rules, keyof TableTerms>;

/** By version, oldest first. */
const FORMATS = new Map<number, AnyFormat>([
  [1, FORMAT_1],
  [2, FORMAT_2],
  [3, FORMAT_3],
]);

export const FORMAT_VERSIONS = [...FORMATS.keys()];

/** The format of every new round. */
export const LATEST_FORMAT = Math.max(...FORMAT_VERSIONS);

export const isLaterFormat = (version: unknown): version is number =>
  Number.isInteger(version) && (version as number) > LATEST_FORMAT;

export const HOW_TO_UPDATE = 'update blackjack (upgrade the package blackjack-service) to read it';

function format(version: number): AnyFormat {
  const found = FORMATS.get(version);
  if (!found) throw new RangeError(`there is no receipt format ${version}`);
  return found;
}

/** A line from before a rule existed does not have it, which is no departure. */
function departure(what: string, assumed: object, found: object): string | null {
  const stated = Object.entries(assumed).filter(([name]) => name in found);
  return difference(what, Object.fromEntries(stated), found);
}

/** Names a rule or term that this format would leave unhashed or does not know, or gives null. */
export function whyUncovered(table: TableTerms, formatVersion: number): string | null {
  const { assumes, predates } = format(formatVersion);
  const { rules, ...terms } = assumes;
  for (const [name, value] of Object.entries(predates)) {
    if (table.rules[name as keyof Rules] === value)
      return mismatch(`table.rules.${name}`, `a value of format ${formatVersion}`, value);
  }
  return departure('table', terms, table) ?? departure('table.rules', rules, table.rules);
}

/** The terms without the rules that the format assumes, so that a released line stays as it was. */
export function termsInFormat(table: TableTerms, formatVersion: number): TableTerms {
  const assumed: Partial<Rules> = FORMATS.get(formatVersion)?.assumes.rules ?? {};
  const stated = Object.entries(table.rules).filter(
    ([name, value]) => value !== assumed[name as keyof Rules],
  );
  return { ...table, rules: Object.fromEntries(stated) as TableTerms['rules'] };
}

/** The round's `hash`: a receipt for it and, through `previousHash`, for the session before it. */
export function hashRound(round: ExportedRound): string {
  return sha256OfText(JSON.stringify(format(round.formatVersion).covered(round)));
}
