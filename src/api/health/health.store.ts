import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';

@Injectable()
export class HealthStore {
  constructor(private readonly database: Database) {}

  /** A standby refuses even an update of no row. Only a real one meets a full disk or a stalled replication. */
  async tryWriting(real: boolean): Promise<void> {
    await this.database.query(Prisma.sql`UPDATE $schema.books SET closed_until = closed_until WHERE ${real}`);
  }
}
