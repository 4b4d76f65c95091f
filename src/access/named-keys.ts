import { Injectable } from '@nestjs/common';
import type { Scope, StaffCaller } from '../commands/caller.js';
import { CommandRunner } from '../commands/command-runner.js';
import { UnavailableError } from '../database/database-error.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';

const { sql } = Prisma;

interface Row {
  id: string;
  hash: string;
  scopes: Scope[];
  expiresAt: Date | null;
  lastUseIsOld: boolean;
}

/** Finds the staff keys of the database that still work. Nothing is remembered, so a revocation binds at once. */
@Injectable()
export class NamedKeys {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
  ) {}

  withHash(hash: string): Promise<StaffCaller | null> {
    return this.find(sql`hash = ${hash}`);
  }

  withId(id: string): Promise<StaffCaller | null> {
    return this.find(sql`id = ${id}::uuid`);
  }

  private async find(which: Prisma.Sql): Promise<StaffCaller | null> {
    const [row] = await this.database.query<Row>(sql`
      SELECT id, hash, scopes, expires_at AS "expiresAt",
             (last_used_at > now - interval '1 minute') IS NOT TRUE AS "lastUseIsOld"
        FROM $schema.staff_keys, $schema.service_time() now WHERE ${which} AND $schema.key_works(hash, now)`);
    if (!row) return null;
    const { id, hash, scopes, expiresAt } = row;
    if (row.lastUseIsOld) await this.noteUse(id);
    return { role: 'staff', id, credentialHash: hash, scopes, named: true, expiresAt };
  }

  /** Staff can still read while the database takes no writes. */
  private async noteUse(id: string): Promise<void> {
    try {
      await this.commands.write({ usedKeyId: id });
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
    }
  }
}
