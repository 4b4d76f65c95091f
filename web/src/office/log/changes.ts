import type { OperatorLogEntry } from 'blackjack-service/client';
import { Money } from '../../words/money.js';
import { numberText, utcTime } from '../../words/numbers.js';
import { labelOf, valueText } from '../forms/field-words.js';
import type { Subjects } from './subjects.js';

/** One value of an entry, with the names that lead to it. */
interface Leaf {
  path: string[];
  value: unknown;
}

const NAMED_BY_LOOK_UP = ['playerId', 'tableId', 'tournamentId', 'successor', 'madeBy', 'invited'];
/** Of a longer list, such as a tournament's invitations, the rest are only counted. */
const MOST_NAMED = 5;
const LABELS: Record<string, string> = {
  id: 'Id',
  from: 'From',
  all: 'Whole balance',
  playerId: 'Player',
  tableId: 'Table',
  tournamentId: 'Tournament',
  sessionId: 'Game',
  next: 'Next entry',
  effective: 'In force',
};

const isGroup = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !(Array.isArray(value) && typeof value[0] !== 'object');

function leavesOf(value: unknown, path: string[] = []): Leaf[] {
  if (!isGroup(value)) return path.length > 0 ? [{ path, value }] : [];
  const step = (name: string): string => (Array.isArray(value) ? `${Number(name) + 1}` : name);
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, [...path, step(name)]));
}

const idsOf = ({ path, value }: Leaf): string[] =>
  NAMED_BY_LOOK_UP.includes(path.at(-1)!) ? [value].flat().filter((id) => typeof id === 'string') : [];

export function idsIn({ subjectId, details, before, after }: OperatorLogEntry): string[] {
  const leaves = [details, before, after].flatMap((part) => leavesOf(part));
  return [subjectId, ...leaves.flatMap((leaf) => idsOf(leaf).slice(0, MOST_NAMED))];
}

/** Words the values of one entry, a line each. */
export class EntryLines {
  private readonly money: Money;

  constructor(
    private readonly entry: OperatorLogEntry,
    private readonly subjects: Subjects,
  ) {
    this.money = subjects.moneyOf(entry.subjectId);
  }

  /** Only what differs, so that a removed limit has a line of its own. */
  changes(): string[] {
    const { before, after } = this.entry;
    if (!before || !after) return [];
    const [was, is] = [before, after].map((side) => new Map(leavesOf(side).map((leaf) => this.line(leaf))));
    return [...new Set([...was.keys(), ...is.keys()])]
      .map((label) => [label, was.get(label) ?? 'none', is.get(label) ?? 'none'])
      .filter(([, from, to]) => from !== to)
      .map(([label, from, to]) => `${label}: ${from} → ${to}`);
  }

  /** What was asked for, made or removed. */
  particulars(): string[] {
    const { details, before, after, requestId } = this.entry;
    const whole = before && after ? {} : (before ?? after);
    const asked = leavesOf(details).filter(({ value }) => before || value !== null);
    const lines = [
      ...asked,
      ...leavesOf(whole).filter(({ value }) => value !== null),
      ...leavesOf(requestId && { requestId }),
    ];
    return [...new Set(lines.map((leaf) => this.line(leaf).join(': ')))];
  }

  private line(leaf: Leaf): [label: string, text: string] {
    const { path, value } = leaf;
    const label = path.map((name) => LABELS[name] ?? labelOf(name, this.money)).join(' · ');
    if (typeof value === 'string' && /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(value)) return [label, utcTime(value)];
    const ids = idsOf(leaf);
    if (ids.length > 0) return [label, this.namesOf(ids)];
    // A limit that waits has its amount under `value`.
    const field = path.findLast((step) => step !== 'value')!;
    return [label, valueText(field, value, this.money) || 'none'];
  }

  private namesOf(ids: string[]): string {
    const names = ids.slice(0, MOST_NAMED).map((id) => this.subjects.nameOf(id) ?? id);
    const rest = ids.length - names.length;
    return `${names.join(', ')}${rest > 0 ? ` and ${numberText(rest)} more` : ''}`;
  }
}
