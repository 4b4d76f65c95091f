import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Scope, StaffCaller } from '../../core/identity/caller.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { CommandRunner } from '../../store/writes/command-runner.js';

const { sql } = Prisma;
const WAIT_FOR_NOTE_MS = 200;

interface Row {
  id: string;
  hash: string;
  scopes: Scope[];
  expiresAt: Date | null;
  lastUseIsOld: boolean;
}

function callerOf({ id, hash, scopes, expiresAt }: Row): StaffCaller {
  return { role: 'staff', id, credentialHash: hash, scopes, named: true, expiresAt };
}

/** Finds the staff keys of the database that still work. Nothing is remembered, so a revocation binds at once. */
@Injectable()
export class NamedKeys {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
  ) {}

  /** For a key that was sent, which counts as a use. */
  async withHash(hash: string): Promise<StaffCaller | null> {
    const row = await this.find(sql`hash = ${hash}`);
    if (row?.lastUseIsOld) {
      // Staff can still read while the database takes no writes. The next use tries again.
      const noting = this.commands.write({ kind: 'note-key-use', id: row.id }).catch(() => {});
      await Promise.race([noting, sleep(WAIT_FOR_NOTE_MS)]);
    }
    return row ? callerOf(row) : null;
  }

  async withId(id: string): Promise<StaffCaller | null> {
    const row = await this.find(sql`id = ${id}::uuid`);
    return row ? callerOf(row) : null;
  }

  private async find(which: Prisma.Sql): Promise<Row | undefined> {
    const [row] = await this.database.query<Row>(sql`
      SELECT id, hash, scopes, expires_at AS "expiresAt",
             (last_used_at > now - interval '1 minute') IS NOT TRUE AS "lastUseIsOld"
        FROM $schema.staff_keys, $schema.service_time() now WHERE ${which} AND $schema.key_works(hash, now)`);
    return row;
  }
}
