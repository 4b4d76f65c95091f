import { Injectable } from '@nestjs/common';
import type { PlayerCaller } from '../../core/identity/caller.js';
import { EXTERNAL, externalIdIn } from '../../core/identity/player-name.js';
import type { Belonging } from '../../core/play/visibility.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import { allOf } from '../../store/database/sql-parts.js';

const { sql } = Prisma;

export type Member = Pick<PlayerCaller, 'id' | 'chips' | 'brand'> & { externalId: string | null };

@Injectable()
export class MembersStore {
  constructor(private readonly database: Database) {}

  /** The players that these `playerName`s stand for, under each of their names. An erased player is nobody. */
  async named(names: string[], among?: Belonging): Promise<Map<string, Member>> {
    const externalIds = names.flatMap((name) => externalIdIn(name) ?? []);
    const where = allOf(
      sql`(id = ANY (${names.filter(isUuid)}::uuid[]) OR p.external_id = ANY (${externalIds}::text[]))`,
      sql`p.erased_at IS NULL`,
      among && sql`a.chips = ${among.chips} AND p.brand IS NOT DISTINCT FROM ${among.brand}::text`,
    );
    // The typed client would find the account by its `player_id`, which has no index.
    const members = await this.database.query<Member>(sql`
      SELECT id, p.external_id AS "externalId", p.brand, a.chips
        FROM $schema.players p JOIN $schema.accounts a USING (id) WHERE ${where}`);
    const byName = new Map<string, Member>();
    for (const member of members) {
      byName.set(member.id, member);
      if (member.externalId !== null) byName.set(EXTERNAL + member.externalId, member);
    }
    return byName;
  }
}
