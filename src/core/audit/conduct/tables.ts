import { arePlayChips, currencyOf } from '../../books/chips.js';
import { hasProvenance, type RoundRecord } from '../../engine/record.js';
import { difference, showId } from '../difference.js';
import { FORMAT_1 } from '../format-1.js';
import type { LoggedAction } from '../journal-entry.js';
import type { Claim } from '../players-check.js';
import { type ExportedRound, type TableTerms, termsOf } from '../receipt.js';
import { type Breach, breachOfAll } from './breach.js';
import { builtInTable, type CreatedTable } from './built-in-tables.js';
import { NEVER, showTime, statesAt, type Timing, timingOf } from './timing.js';

interface Switches {
  paused: boolean;
  live: boolean;
}

interface Table {
  terms: TableTerms;
  currency: string | null;
  brand: string | null;
  /** Oldest first. All stay, since a round may be settled any time after its bet. */
  states: (Switches & Timing)[];
  retiredAt: number;
}

export type TablesProgress = [id: string, Table][];

/** What was written before a rule existed does not have it. */
const inFull = (table: TableTerms): TableTerms => ({
  ...termsOf(table),
  rules: { ...FORMAT_1.assumes.rules, ...table.rules },
});

function tableOf(created: CreatedTable): Table {
  const { currency = null, brand = null, live = true } = created;
  const states = [{ from: 0, by: 0, paused: false, live }];
  return { terms: inFull(created), currency, brand, states, retiredAt: NEVER };
}

/** Each table's terms, whom it serves, and when it took bets. */
export class Tables {
  private readonly tables: Map<string, Table>;
  /** The last terms that passed, as text. Comparing each round's field by field would cost a tenth of the rate. */
  private readonly passed = new WeakMap<Table, string>();

  constructor(progress?: TablesProgress) {
    this.tables = new Map(progress);
  }

  get progress(): TablesProgress {
    return [...this.tables];
  }

  add(entry: LoggedAction): void {
    const { action, subjectId, details } = entry;
    if (!action.startsWith('table-')) return;
    const table = this.find(subjectId);
    if (action === 'table-created') {
      // A database from before a built-in table may have its own under that id. Otherwise terms never change.
      if (!table || builtInTable(subjectId)) this.tables.set(subjectId, tableOf(details as CreatedTable));
    } else if (table && action === 'table-retired') table.retiredAt = timingOf(entry).by;
    else if (table && action === 'table-changed') {
      const [before, after] = [entry.before, entry.after] as Partial<Switches>[];
      const last = table.states[table.states.length - 1];
      // A renaming repeats the rest from the table's row, and so vouches for none of it.
      const [paused, live] = (['paused', 'live'] as const).map((name) =>
        before[name] === after[name] ? last[name] : Boolean(after[name]),
      );
      if (paused !== last.paused || live !== last.live)
        table.states.push({ ...timingOf(entry), paused, live });
    }
  }

  judgeTerms(round: ExportedRound): Breach | null {
    const table = this.find(round.tableId);
    const breach = (what: string): Breach => ({
      rule: 'terms',
      what: `played at table ${showId(round.tableId)}, ${what}`,
    });
    // In a converted history, a clock that stepped back can put a round before its table's creation.
    if (!table) return hasProvenance(round) ? breach('which has no creation in the journal') : null;
    const stated = JSON.stringify(round.table);
    if (this.passed.get(table) === stated) return null;
    const departure =
      difference('table', table.terms, inFull(round.table)) ??
      difference('table.currency', table.currency, round.table.currency ?? null);
    if (departure) return breach(`on other terms than it was created with: ${departure}`);
    this.passed.set(table, stated);
    return null;
  }

  judgeBet(round: RoundRecord, player: Claim | undefined, time: number): (Breach | null)[] {
    const table = this.find(round.tableId);
    if (!table) return [];
    const breach = (rule: string, why: string): Breach => ({
      rule,
      what: `bet at table ${showId(round.tableId)}, which ${why}`,
    });
    const states = statesAt(table.states, time);
    const breaches = [
      time > table.retiredAt ? breach('table-retired', `was retired at ${showTime(table.retiredAt)}`) : null,
      breachOfAll(states, ({ paused }) => (paused ? breach('table-paused', 'was paused') : null)),
    ];
    // A tournament takes only the table's terms, and in older formats every table was offered to all.
    if (!player || round.tournamentId || !hasProvenance(round)) return breaches;
    const notOffered = (why: string): Breach => breach('table-not-offered', `was not offered to it: ${why}`);
    if (table.brand !== null && table.brand !== player.brand)
      breaches.push(notOffered(`it is for the brand ${showId(table.brand)}`));
    if (arePlayChips(player.chips)) return breaches;
    if (table.currency !== currencyOf(player.chips))
      breaches.push(notOffered(`it takes ${showId(table.currency ?? 'plain chips')}`));
    breaches.push(breachOfAll(states, ({ live }) => (live ? null : notOffered('it was not live'))));
    return breaches;
  }

  private find(id: string): Table | undefined {
    const builtIn = this.tables.has(id) ? undefined : builtInTable(id);
    if (builtIn) this.tables.set(id, tableOf(builtIn));
    return this.tables.get(id);
  }
}
