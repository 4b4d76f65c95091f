import { Injectable } from '@nestjs/common';
import { inForce } from '../../core/play/restrictions.js';
import type { Restriction } from '../../core/play/standing.js';
import { Database } from '../../store/database/database.js';
import { type Player, Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { allOf } from '../../store/database/sql-parts.js';
import { nameSearch } from './name-search.js';
import type { PlayerDto, PlayersQuery } from './players.dto.js';

const { sql } = Prisma;

const NAMES_A_QUERY = 1000;

interface Row extends Pick<Player, 'id' | 'name' | 'externalId' | 'createdAt' | 'erasedAt'> {
  sandbox: boolean;
  balance: number;
  openStakes: number;
  restrictions: Restriction[] | null;
  now: number;
}

const COLUMNS = sql`
  r.id, r.name, r.external_id AS "externalId", a.chips = 'sandbox' AS sandbox, a.balance::float8, r.created_at AS "createdAt",
  r.erased_at AS "erasedAt", r.standing->'restrictions' AS restrictions,
  (SELECT $schema.epoch_ms($schema.service_time())) AS now,
  (SELECT coalesce(sum((SELECT -sum(amount) FILTER (WHERE l.player_id = r.id)
                          FROM $schema.ledger l WHERE l.round_id = o.round_id)), 0)::float8
     FROM $schema.open_stakes o WHERE o.player_id = r.id) AS "openStakes"`;

function present(row: Row): PlayerDto {
  const { id, name, externalId, sandbox, balance, createdAt, openStakes, restrictions, erasedAt, now } = row;
  return {
    id,
    name,
    externalId,
    sandbox,
    balance,
    createdAt: createdAt.toISOString(),
    openStakes,
    restrictions: inForce(restrictions ?? [], now),
    erasedAt: erasedAt?.toISOString() ?? null,
  };
}

export type Identity = Pick<Player, 'name' | 'externalId'> & { sandbox: boolean };

@Injectable()
export class PlayersStore {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<PlayerDto | undefined> {
    const [row] = await this.database.query<Row>(
      sql`SELECT ${COLUMNS} FROM $schema.players r JOIN $schema.accounts a USING (id) WHERE id = ${id}::uuid`,
    );
    return row && present(row);
  }

  async *newestFirst(
    { externalId, name, limit }: PlayersQuery,
    beforeId: string | undefined,
    signal: AbortSignal,
  ): AsyncGenerator<PlayerDto[]> {
    const isWanted = name ? nameSearch(name) : () => true;
    const pages = scan<Pick<Player, 'id' | 'name'>>(this.database, {
      pageSize: name ? NAMES_A_QUERY : limit + 1,
      signal,
      after(last) {
        const id = last?.id ?? beforeId;
        const where = allOf(id && sql`id < ${id}::uuid`, externalId && sql`external_id = ${externalId}`);
        return sql`SELECT id, name FROM $schema.players WHERE ${where} ORDER BY id DESC`;
      },
    });
    for await (const page of pages) {
      const ids = page.filter((player) => isWanted(player.name)).map(({ id }) => id);
      if (ids.length === 0) continue;
      const rows = await this.database.query<Row>(sql`
        SELECT ${COLUMNS} FROM $schema.players r JOIN $schema.accounts a USING (id) WHERE id = ANY (${ids.slice(0, limit + 1)}::uuid[]) ORDER BY id DESC`);
      yield rows.map(present);
    }
  }

  async hasExternalId(externalId: string): Promise<boolean> {
    return (await this.database.run((prisma) => prisma.player.count({ where: { externalId } }))) > 0;
  }

  async withIds(ids: string[]): Promise<Map<string, Identity>> {
    if (ids.length === 0) return new Map();
    const select = { id: true, name: true, externalId: true, accounts: { select: { chips: true } } };
    const players = await this.database.run((prisma) =>
      prisma.player.findMany({ where: { id: { in: [...new Set(ids)] } }, select }),
    );
    return new Map(
      players.map(({ accounts, ...player }) => [
        player.id,
        { ...player, sandbox: accounts[0].chips === 'sandbox' },
      ]),
    );
  }
}
