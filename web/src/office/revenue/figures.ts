import type { RevenueRow } from 'blackjack-service/client';

/** Not `players`: one player may count in several rows. */
const SUMMED = ['rounds', 'wagered', 'paid', 'entryFees', 'prizes', 'refunds', 'revenue'] as const;

export type Figures = Record<(typeof SUMMED)[number], number> & { name: string };

/** The rows must be of one currency. */
export function totalOf(name: string, rows: RevenueRow[]): Figures {
  const sums = SUMMED.map((figure) => [figure, rows.reduce((sum, row) => sum + row[figure], 0)]);
  return { name, ...Object.fromEntries(sums) } as Figures;
}

export function grouped<Key>(rows: RevenueRow[], keyOf: (row: RevenueRow) => Key): [Key, RevenueRow[]][] {
  const groups = new Map(rows.map((row): [Key, RevenueRow[]] => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row))!.push(row);
  return [...groups];
}
