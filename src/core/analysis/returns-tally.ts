import type { SideBetType } from '../engine/side-bets.js';
import { ReturnEstimate, type ReturnSums } from './return-estimate.js';

/** One table's main game, or one of its side bets. `wagered` and `paid` cover every stake, in the main game's row. */
export interface TableSums extends ReturnSums {
  tableId: string;
  sideBet: SideBetType | null;
  wagered: bigint;
  paid: bigint;
}

/** The house edges of a table's main game and of the side bets that were staked at it. */
export interface HouseEdges {
  main: number;
  sideBets: Map<SideBetType, number>;
}

interface Return {
  rounds: number;
  wagered: bigint;
  paid: bigint;
  actualReturn: number;
  standardError: number | null;
  theoreticalReturn: number;
}

export interface TableReturn extends Return {
  tableId: string;
  initialBets: bigint;
  outsideBand: boolean;
  sideBets: (Return & { type: SideBetType })[];
}

export interface ReturnRows {
  data: (TableReturn & { day: string })[];
  totals: TableReturn[];
}

/** The rounds of one table, with the main game and each side bet kept apart. */
interface TableTally {
  tableId: string;
  wagered: bigint;
  paid: bigint;
  main: ReturnEstimate;
  sideBets: Map<SideBetType, ReturnEstimate>;
}

function addTo(all: Map<string, TableTally>, key: string, sums: TableSums): void {
  const { tableId, sideBet } = sums;
  const table = all.get(key) ?? {
    tableId,
    wagered: 0n,
    paid: 0n,
    main: new ReturnEstimate(),
    sideBets: new Map<SideBetType, ReturnEstimate>(),
  };
  all.set(key, table);
  table.wagered += sums.wagered;
  table.paid += sums.paid;
  const estimate = sideBet ? (table.sideBets.get(sideBet) ?? new ReturnEstimate()) : table.main;
  if (sideBet) table.sideBets.set(sideBet, estimate);
  estimate.add(sums);
}

const sorted = (all: Map<string, TableTally>): [string, TableTally][] =>
  [...all].sort(([a], [b]) => (a < b ? -1 : 1));

function describe({ tableId, main, wagered, paid, sideBets }: TableTally, edges: HouseEdges): TableReturn {
  return {
    tableId,
    sideBets: [...sideBets].map(([type, { rounds, bet, net, actualReturn, standardError }]) => ({
      type,
      rounds,
      wagered: bet,
      paid: bet + net,
      actualReturn,
      standardError,
      theoreticalReturn: -(edges.sideBets.get(type) as number),
    })),
    rounds: main.rounds,
    initialBets: main.bet,
    wagered,
    paid,
    actualReturn: main.actualReturn,
    standardError: main.standardError,
    theoreticalReturn: -edges.main,
    outsideBand: main.isFarFrom(-edges.main),
  };
}

/** Returns by day and table, in one kind of chips. Side bets are listed in the order in which they were added. */
export class ReturnsTally {
  private readonly daily = new Map<string, TableTally>();
  private readonly totals = new Map<string, TableTally>();

  get tableDays(): number {
    return this.daily.size;
  }

  add(day: string, sums: TableSums): void {
    addTo(this.daily, `${day} ${sums.tableId}`, sums);
    addTo(this.totals, sums.tableId, sums);
  }

  /** Each table, with the side bets that were staked at it. */
  get played(): [tableId: string, sideBets: SideBetType[]][] {
    return [...this.totals].map(([tableId, { sideBets }]) => [tableId, [...sideBets.keys()]]);
  }

  /** `edges` has all that was `played`, by table. */
  rows(edges: Map<string, HouseEdges>): ReturnRows {
    const rowOf = (table: TableTally): TableReturn => describe(table, edges.get(table.tableId) as HouseEdges);
    return {
      data: sorted(this.daily).map(([key, table]) => ({ day: key.slice(0, 10), ...rowOf(table) })),
      totals: sorted(this.totals).map(([, table]) => rowOf(table)),
    };
  }
}
