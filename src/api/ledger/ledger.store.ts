import { Injectable } from '@nestjs/common';
import { type ChipsFilter, currencyOf } from '../../core/books/chips.js';
import { TOURNAMENT_ENTRY_TYPES } from '../../core/books/tournament.js';
import type { Belonging } from '../../core/play/visibility.js';
import { Database } from '../../store/database/database.js';
import { type LedgerEntry, Prisma } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { scan } from '../../store/database/scan.js';
import { QUICK_MS, slowAndUnderWayAt } from '../../store/database/slow-rounds.js';
import { allOf, type SqlCondition, instant } from '../../store/database/sql-parts.js';
import { accountHolds } from '../../store/database/which-chips.js';
import { type EntryType, type LedgerEntryDto, TRANSFER_TYPES } from './ledger.dto.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;

export interface EntryFilter {
  playerId?: string;
  chips?: ChipsFilter;
  brand?: string;
  type?: EntryType;
  reference?: string;
  roundId?: string;
  from?: Date;
  to?: Date;
}

type Entry = Omit<LedgerEntryDto, 'currency' | 'brand'>;
export type EntryOfRound = Omit<Entry, 'reference' | 'createdAt'>;

const COLUMNS = sql`
  player_id AS "playerId", sequence, type, amount, balance_after AS "balanceAfter", round_id AS "roundId", reference,
  created_at AS "createdAt"`;

function unindexedOf({ type, reference, chips, brand }: EntryFilter): SqlCondition[] {
  return [
    type && sql`type = ${type}`,
    reference && sql`reference = ${reference}`,
    chips && accountHolds(sql`"playerId"`, chips),
    brand && sql`(SELECT p.brand = ${brand} FROM $schema.players p WHERE p.id = "playerId")`,
  ];
}

/** A round's few entries are found first, so that no order tempts the planner to search a whole ledger for them. */
function entriesOf({ roundId }: EntryFilter): Prisma.Sql {
  return roundId
    ? sql`(SELECT * FROM $schema.ledger WHERE round_id = ${roundId}::uuid OFFSET 0) ledger`
    : sql`$schema.ledger`;
}

/** One player's entries beyond a sequence. Its times never go back, so a period is a range of sequences. */
function ofPlayer(
  filter: EntryFilter,
  onlyTransfers: boolean,
  direction: 'ASC' | 'DESC',
  beyond: number | undefined,
): Prisma.Sql {
  const { playerId, from, to } = filter;
  const lastBefore = (moment: Date): Prisma.Sql => sql`(
    SELECT $schema.last_entry_before(${playerId}::uuid, max(sequence), ${instant(moment)})
      FROM $schema.ledger WHERE player_id = ${playerId}::uuid)`;
  const where = allOf(
    leadsWith(sql`player_id`, sql`${playerId}::uuid`),
    onlyTransfers && sql`round_id IS NULL`,
    beyond !== undefined && (direction === 'ASC' ? sql`sequence > ${beyond}` : sql`sequence < ${beyond}`),
    from && sql`sequence > ${lastBefore(from)}`,
    to && sql`sequence <= ${lastBefore(to)}`,
  );
  const order = Prisma.raw(`player_id ${direction}, sequence ${direction}`);
  return sql`SELECT * FROM ${lazily(sql`SELECT ${COLUMNS} FROM ${entriesOf(filter)} WHERE ${where} ORDER BY ${order}`)} e`;
}

function ofAll(filter: EntryFilter, last: LedgerEntry | undefined): Prisma.Sql {
  const { from, to } = filter;
  const order = sql`created_at, player_id, sequence`;
  const where = allOf(
    // Beside `from`, PostgreSQL might start each page's scan there instead of at the last row.
    last
      ? sql`(${order}) > (${instant(last.createdAt)}, ${last.playerId}::uuid, ${last.sequence})`
      : from && sql`created_at >= ${instant(from)}`,
    to && sql`created_at < ${instant(to)}`,
  );
  return sql`SELECT ${COLUMNS} FROM ${entriesOf(filter)} WHERE ${where} ORDER BY ${order}`;
}

function present(row: LedgerEntry): Entry {
  const { playerId, sequence, type, amount, balanceAfter, roundId, reference, createdAt } = row;
  return {
    playerId,
    sequence,
    type: type as EntryType,
    amount: Number(amount),
    balanceAfter: Number(balanceAfter),
    roundId,
    reference,
    createdAt: createdAt.toISOString(),
  };
}

@Injectable()
export class LedgerStore {
  constructor(private readonly database: Database) {}

  async entry(playerId: string, sequence: number): Promise<LedgerEntryDto> {
    const where = { playerId_sequence: { playerId, sequence } };
    const row = await this.database.run((prisma) => prisma.ledgerEntry.findUniqueOrThrow({ where }));
    return (await this.withHolders([row]))[0];
  }

  /** In each player's ledger order. */
  async ofRound(roundId: string): Promise<Entry[]> {
    const rows = await this.database.run((prisma) =>
      prisma.ledgerEntry.findMany({ where: { roundId }, orderBy: { sequence: 'asc' } }),
    );
    return rows.map(present);
  }

  /** Which chips each of these accounts holds, and its player's brand. */
  async holdersOf(accountIds: string[]): Promise<Map<string, Belonging>> {
    if (accountIds.length === 0) return new Map();
    const holders = await this.database.query<Belonging & { id: string }>(sql`
      SELECT id, chips, (SELECT brand FROM $schema.players p WHERE p.id = a.player_id)
        FROM $schema.accounts a WHERE id = ANY (${[...new Set(accountIds)]}::uuid[])`);
    return new Map(holders.map((holder) => [holder.id, holder]));
  }

  /** A look-up for each key: the planner expects a hundred of them, and would scan a small ledger for one. */
  async withKeys(keys: Pick<LedgerEntryDto, 'playerId' | 'sequence'>[]): Promise<LedgerEntryDto[]> {
    const rows = await this.database.query<LedgerEntry>(sql`
      SELECT entry.* FROM json_to_recordset(${JSON.stringify(keys)}::json) AS k ("playerId" uuid, sequence integer),
        LATERAL (SELECT ${COLUMNS} FROM $schema.ledger WHERE player_id = k."playerId" AND sequence = k.sequence LIMIT 1) entry`);
    return this.withHolders(rows);
  }

  /** Of one player. A `beforeSequence` that is not a number starts at the end. */
  async *newestFirst(
    filter: EntryFilter,
    beforeSequence: number,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<LedgerEntryDto[]> {
    const start = Number.isNaN(beforeSequence) ? undefined : beforeSequence;
    const onlyTransfers = await this.wantsTransfers(filter);
    const pages = scan<LedgerEntry>(this.database, {
      pageSize,
      signal,
      after: (last) => ofPlayer(filter, onlyTransfers, 'DESC', last?.sequence ?? start),
      unindexed: unindexedOf(filter),
    });
    for await (const page of pages) yield await this.withHolders(page);
  }

  /** `ofRound` for a page of a long scan. They travel as one JSON text, which costs Prisma far less than their rows do. */
  async ofRounds(roundIds: string[]): Promise<EntryOfRound[]> {
    const [{ json }] = await this.database.query<{ json: string | null }>(sql`
      SELECT json_agg(entry ORDER BY sequence)::text AS json FROM (
        SELECT player_id AS "playerId", sequence, type, amount, balance_after AS "balanceAfter", round_id AS "roundId"
          FROM $schema.ledger WHERE round_id = ANY (${roundIds}::uuid[])) entry`);
    return JSON.parse(json ?? '[]') as EntryOfRound[];
  }

  /** By time, player and sequence. A player's times never go back, so for one player that is the sequence. */
  async *oldestFirst(filter: EntryFilter): AsyncGenerator<LedgerEntryDto[]> {
    const onlyTransfers = await this.wantsTransfers(filter);
    const pages = scan<LedgerEntry>(this.database, {
      pageSize: PAGE_SIZE,
      after: (last) =>
        filter.playerId ? ofPlayer(filter, onlyTransfers, 'ASC', last?.sequence) : ofAll(filter, last),
      unindexed: unindexedOf(filter),
    });
    for await (const page of pages) yield await this.withHolders(page);
  }

  /** Among them are all the player's rounds that began before `moment` and were settled no earlier, or never. */
  async roundsNotSettledBy(playerId: string, moment: Date): Promise<string[]> {
    const rounds = await this.database.query<{ id: string }>(sql`
      SELECT round_id AS id FROM $schema.open_stakes WHERE player_id = ${playerId}::uuid
       UNION ALL
      SELECT round_id FROM $schema.round_seats
       WHERE uuid_hash_extended(player_id, 0) = uuid_hash_extended(${playerId}::uuid, 0)
         AND settled_at BETWEEN ${instant(moment)} AND ${instant(moment.getTime() + QUICK_MS)}
       UNION ALL
      SELECT id FROM $schema.rounds WHERE ${slowAndUnderWayAt(moment)}`);
    return rounds.map(({ id }) => id);
  }

  /** A player's entries of no round have an index of their own. Only they have a reference, unless the player has a wallet. */
  private async wantsTransfers({ playerId, type, reference }: EntryFilter): Promise<boolean> {
    if (!playerId || !reference)
      return [...TRANSFER_TYPES, ...TOURNAMENT_ENTRY_TYPES].some((each) => each === type);
    const account = await this.database.run((prisma) =>
      prisma.account.findUnique({ where: { id: playerId }, select: { walletId: true } }),
    );
    return !account?.walletId;
  }

  private async withHolders(rows: LedgerEntry[]): Promise<LedgerEntryDto[]> {
    const holders = await this.holdersOf(rows.map(({ playerId }) => playerId));
    return rows.map((row) => {
      const holder = holders.get(row.playerId);
      return Object.assign(present(row), {
        currency: holder ? currencyOf(holder.chips) : null,
        brand: holder?.brand ?? null,
      });
    });
  }
}
