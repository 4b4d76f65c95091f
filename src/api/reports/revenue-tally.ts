import type { RevenueRowDto } from './revenue.dto.js';
import { AMOUNTS, type RevenueSums } from './revenue.store.js';

const UUID_BYTES = 16;

interface Total extends Omit<RevenueRowDto, 'period' | 'players' | 'revenue'> {
  players: Set<number>;
}

/** The rows of one day or month, while its stretches come in. */
export class RevenueTally {
  private readonly totals = new Map<string, Total>();
  /** Rows hold these numbers, so that an id is kept once however many rows have it. */
  private readonly playerNumbers = new Map<string, number>();
  /** The sum of the rows' `players`. Each takes memory. */
  players = 0;

  constructor(private readonly period: string) {}

  get rowCount(): number {
    return this.totals.size;
  }

  add({ currency, brand, tableId, rounds, playerIds, ...amounts }: RevenueSums): void {
    // A space sorts before any character of an id.
    const key = [currency, brand, tableId].join(' ');
    const total = this.totals.get(key) ?? {
      currency,
      brand,
      tableId,
      rounds: 0,
      wagered: 0n,
      paid: 0n,
      entryFees: 0n,
      prizes: 0n,
      refunds: 0n,
      players: new Set<number>(),
    };
    this.totals.set(key, total);
    total.rounds += rounds;
    for (const name of AMOUNTS) total[name] += BigInt(amounts[name] ?? 0);
    const known = total.players.size;
    const ids = Buffer.from(playerIds, 'base64');
    for (let at = 0; at < ids.length; at += UUID_BYTES)
      total.players.add(this.numberOf(ids.toString('latin1', at, at + UUID_BYTES)));
    this.players += total.players.size - known;
  }

  rows(): RevenueRowDto[] {
    return [...this.totals]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { players, wagered, paid, entryFees, prizes, refunds, ...row }]) => ({
        period: this.period,
        ...row,
        players: players.size,
        wagered,
        paid,
        revenue: wagered - paid + entryFees - prizes - refunds,
        entryFees,
        prizes,
        refunds,
      }));
  }

  private numberOf(playerId: string): number {
    let number = this.playerNumbers.get(playerId);
    if (number === undefined) this.playerNumbers.set(playerId, (number = this.playerNumbers.size));
    return number;
  }
}
