import { Injectable } from '@nestjs/common';
import { type Chips, chipsNamed, fieldsOf } from '../../core/books/chips.js';
import { inForce } from '../../core/play/restrictions.js';
import type { Restriction } from '../../core/play/standing.js';
import { Database } from '../../store/database/database.js';
import { type Player, Prisma } from '../../store/database/generated/client.js';
import { walk } from '../../store/database/scan.js';
import { allOf } from '../../store/database/sql-parts.js';
import { isoOrNull } from '../http/time.js';
import { nameSearch } from './name-search.js';
import type { PlayerDto, PlayersQuery } from './players.dto.js';

const { sql } = Prisma;

const SEARCHED_A_QUERY = 1000;

interface Row extends Pick<Player, 'id' | 'name' | 'externalId' | 'brand' | 'createdAt' | 'erasedAt'> {
  chips: Chips;
  walletId: string | null;
  balance: number;
  openStakes: number;
  restrictions: Restriction[] | null;
  now: number;
}

/**
 * Players with their main accounts. The typed client would read the balance and the open stakes in two statements,
 * and a bet between them would count its chips twice or not at all.
 */
const SELECT = sql`
  SELECT id, p.name, p.external_id AS "externalId", p.brand, a.chips, a.wallet_id AS "walletId",
         coalesce(a.wallet_balance, a.balance)::float8 AS balance,
         p.created_at AS "createdAt", p.erased_at AS "erasedAt", p.standing->'restrictions' AS restrictions,
         (SELECT $schema.epoch_ms($schema.service_time())) AS now,
         (SELECT coalesce(sum((SELECT -sum(amount) FILTER (WHERE l.player_id = a.id AND amount < 0)
                                 FROM $schema.ledger l WHERE l.round_id = o.round_id)), 0)::float8
            FROM $schema.open_stakes o WHERE o.player_id = p.id) AS "openStakes"
    FROM $schema.players p JOIN $schema.accounts a USING (id) WHERE a.player_id = p.id`;

function present(row: Row): PlayerDto {
  const { id, name, externalId, chips, balance, createdAt, openStakes, restrictions, erasedAt, now } = row;
  return {
    id,
    name,
    externalId,
    ...fieldsOf(chips),
    brand: row.brand,
    walletId: row.walletId,
    balance,
    createdAt: createdAt.toISOString(),
    openStakes,
    restrictions: inForce(restrictions ?? [], now),
    erasedAt: isoOrNull(erasedAt),
  };
}

export type Identity = Pick<Player, 'name' | 'externalId'>;

@Injectable()
export class PlayersStore {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<PlayerDto | undefined> {
    const [row] = await this.database.query<Row>(sql`${SELECT} AND id = ${id}::uuid`);
    return row && present(row);
  }

  async *newestFirst(
    { externalId, name, currency, brand, limit }: PlayersQuery,
    beforeId: string | undefined,
    signal: AbortSignal,
  ): AsyncGenerator<PlayerDto[]> {
    const isWanted = name ? nameSearch(name) : () => true;
    const pages = walk<Pick<Player, 'id' | 'name'>>(this.database, {
      pageSize: name || currency || brand ? SEARCHED_A_QUERY : limit + 1,
      signal,
      page: (prisma, last, take) =>
        prisma.player.findMany({
          where: { id: { lt: last?.id ?? beforeId }, externalId },
          select: { id: true, name: true },
          orderBy: { id: 'desc' },
          take,
        }),
    });
    for await (const page of pages) {
      const ids = page.filter((player) => isWanted(player.name)).map(({ id }) => id);
      if (ids.length === 0) continue;
      const where = allOf(
        sql`id = ANY (${currency || brand ? ids : ids.slice(0, limit + 1)}::uuid[])`,
        currency && sql`a.chips = ${chipsNamed(currency)}`,
        brand && sql`p.brand = ${brand}`,
      );
      const rows = await this.database.query<Row>(
        sql`${SELECT} AND ${where} ORDER BY id DESC LIMIT ${limit + 1}`,
      );
      yield rows.map(present);
    }
  }

  /** One in which the player has an entry that is not yet paid. */
  async unsettledTournament(playerId: string): Promise<string | null> {
    const [{ id }] = await this.database.query<{ id: string | null }>(
      sql`SELECT $schema.unsettled_tournament_of(${playerId}::uuid)::text AS id`,
    );
    return id;
  }

  async hasExternalId(externalId: string): Promise<boolean> {
    return (await this.database.run((prisma) => prisma.player.count({ where: { externalId } }))) > 0;
  }

  async withIds(ids: string[]): Promise<Map<string, Identity>> {
    if (ids.length === 0) return new Map();
    const where = { id: { in: [...new Set(ids)] } };
    const players = await this.database.run((prisma) =>
      prisma.player.findMany({ where, select: { id: true, name: true, externalId: true } }),
    );
    return new Map(players.map((player) => [player.id, player]));
  }
}
