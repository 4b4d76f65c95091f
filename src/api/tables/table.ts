import { arePlayChips, type Chips, currencyOf } from '../../core/books/chips.js';
import { PRESETS } from '../../core/engine/presets.js';
import { completeRules } from '../../core/engine/rules.js';
import { SIDE_BET_TYPES } from '../../core/engine/side-bets.js';
import type { Player, Table, TableStatus } from '../../core/play/circumstances.js';
import { contradictions } from '../../core/play/table-contradictions.js';
import { serves } from '../../core/play/visibility.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';
import { type CreateTableDto, TABLE_DEFAULTS, type TableDto } from './tables.dto.js';

export const DEFAULT_TABLE_ID = 'classic';

/** Fills in the defaults, and refuses limits that cannot work. */
export function defineTable(dto: CreateTableDto): Table {
  const rules = completeRules(dto.rules);
  const given = (name: keyof typeof TABLE_DEFAULTS): number => dto[name] ?? TABLE_DEFAULTS[name];
  const table: Table = {
    id: dto.id,
    name: dto.name ?? dto.id,
    currency: dto.currency ?? null,
    brand: dto.brand ?? null,
    rules,
    minBet: given('minBet'),
    maxBet: given('maxBet'),
    betStep: given('betStep'),
    seats: given('seats'),
    sideBets: [...new Set(dto.sideBets)],
    maxSideBet: given('maxSideBet'),
    advice: dto.advice ?? rules.penetrationPercent === 0,
    betSeconds: given('betSeconds'),
    turnSeconds: given('turnSeconds'),
  };
  const errors = contradictions(table);
  if (errors.length > 0) throw invalidRequest(...errors);
  return table;
}

/** Refuses a table of another brand or currency, which no change can ever offer to this player. */
export function requireServing(table: Table, { account: { chips }, brand }: Player): void {
  if (serves(table, { chips, brand })) return;
  const named = (currency: string | null): string => currency ?? 'plain chips';
  const why =
    table.brand !== null && table.brand !== brand
      ? 'is for another brand'
      : `takes ${named(table.currency)}, and the player has ${named(currencyOf(chips))}`;
  throw new Problem(
    'table-not-offered',
    `Table ${table.id}${table.id === DEFAULT_TABLE_ID ? ', the default,' : ''} ${why}. Send a tableId that GET /v1/tables lists for the player's token.`,
  );
}

export function statusFor(chips: Chips, { retiredAt, live, paused }: TableDto): TableStatus {
  if (retiredAt) return 'retired';
  if (!live && !arePlayChips(chips)) return 'not-offered';
  return paused ? 'paused' : 'open';
}

const TABLES_WITH_SIDE_BETS = ['las-vegas', 'atlantic-city', 'european'];
const BEATABLE_TABLES = ['las-vegas', 'atlantic-city', 'single-deck'];

export function builtInTables(): (Table & { live: boolean })[] {
  return Object.entries(PRESETS).map(([id, preset]) => ({
    ...defineTable({ id, ...preset, sideBets: TABLES_WITH_SIDE_BETS.includes(id) ? SIDE_BET_TYPES : [] }),
    live: !BEATABLE_TABLES.includes(id),
  }));
}
