import type { Limits } from '../engine/limits.js';
import type { RoundRecord } from '../engine/record.js';
import type { Rules } from '../engine/rules.js';
import { sha256OfText } from '../engine/sha256.js';
import { difference, mismatch } from './difference.js';
import { type Format1Rule, FORMAT_1 } from './format-1.js';
import { FORMAT_2 } from './format-2.js';

/** What a round needs to know of its table to stand alone. */
export interface TableTerms extends Limits {
  id: string;
  /** A line in format 1 has only the rules of that format. */
  rules: Pick<Rules, Format1Rule> & Partial<Rules>;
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

/** A way to hash a round, which covers the rules `Rule` and the table's terms `Term`. */
export interface ReceiptFormat<Rule extends keyof Rules, Term extends keyof TableTerms> {
  covered(round: RoundRecord, table: TableTerms): object;
  /**
   * The one value that each other rule and term may have: the one that means "as before it existed". A new rule
   * does not compile until it is here, and a table that sets it otherwise needs a new format.
   */
  assumes: Omit<TableTerms, Term> & { rules: Omit<Rules, Rule> };
  /** Values that its rules gained later, which a verifier of its time could not replay. */
  predates: Partial<Rules>;
}

type AnyFormat = ReceiptFormat<keyof Rules, keyof TableTerms>;

/** By version, oldest first. */
const FORMATS = new Map<number, AnyFormat>([
  [1, FORMAT_1],
  [2, FORMAT_2],
]);

export const FORMAT_VERSIONS = [...FORMATS.keys()];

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

/** The version for a new round: the oldest that covers its table, so that older verifiers pass all that they can. */
export function formatOf(table: TableTerms): number {
  const version = FORMAT_VERSIONS.find((candidate) => whyUncovered(table, candidate) === null);
  if (version === undefined) throw new RangeError(`no receipt format covers table ${table.id}`);
  return version;
}

/** The round's `hash`: a receipt for it and, through `previousHash`, for the session before it. */
export function hashRound(round: RoundRecord, table: TableTerms, formatVersion: number): string {
  return sha256OfText(JSON.stringify(format(formatVersion).covered(round, table)));
}
