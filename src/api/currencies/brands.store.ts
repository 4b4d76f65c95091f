import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import type { BrandDto } from './brands.dto.js';

const { sql } = Prisma;

@Injectable()
export class BrandsStore {
  constructor(private readonly database: Database) {}

  /** Brands have no register, so this reads every player's row. */
  inOrder(after: string, take: number): Promise<BrandDto[]> {
    return this.database.query<BrandDto>(sql`
      SELECT brand AS id, sum(players)::int AS players, sum(tables)::int AS tables
        FROM (SELECT brand, count(*) AS players, 0 AS tables FROM $schema.players GROUP BY brand
              UNION ALL SELECT brand, 0, count(*) FROM $schema.tables GROUP BY brand) counted
       WHERE brand COLLATE "C" > ${after} GROUP BY brand ORDER BY brand COLLATE "C" LIMIT ${take}`);
  }
}
