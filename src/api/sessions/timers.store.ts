import { Injectable } from '@nestjs/common';
import type { Session } from '../../core/play/session.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';

const { sql } = Prisma;
const REVIEW_PAGE_SIZE = 500;

/** The ids of sessions that are due, and the time. */
interface Due {
  now: number;
  ids: string[];
}

/** When each session is next to be looked at. A look that comes early does no harm, so none of this is a command. */
@Injectable()
export class TimersStore {
  constructor(private readonly database: Database) {}

  /** Those that have waited longest. */
  async due(most: number, exceptIds: string[]): Promise<Due> {
    const [due] = await this.database.query<Due>(sql`
      SELECT $schema.epoch_ms(now) AS now, ARRAY(
        SELECT id::text FROM $schema.sessions
         WHERE due_at <= now AND id <> ALL (${exceptIds}::uuid[])
         ORDER BY due_at LIMIT ${most}) AS ids
        FROM $schema.service_time() now`);
    return due;
  }

  /** Does nothing if the session has changed since. */
  async reschedule({ id, version }: Session, time: number | null): Promise<void> {
    const data = { dueAt: time === null ? null : new Date(time) };
    await this.database.run((prisma) => prisma.session.updateMany({ where: { id, version }, data }));
  }

  /** Makes due now each shared session, and each that would wait longer than `abandonSeconds` after its last change. */
  async bringForward(abandonSeconds: number): Promise<void> {
    const now = await this.database.now();
    const pages = scan<{ id: string; dueAt: Date }>(this.database, {
      pageSize: REVIEW_PAGE_SIZE,
      after: (last) => sql`
        SELECT id, due_at AS "dueAt", shared, changed_at FROM $schema.sessions
         WHERE ${allOf(sql`due_at > ${instant(now)}`, last && sql`(due_at, id) > (${instant(last.dueAt)}, ${last.id}::uuid)`)}
         ORDER BY due_at, id`,
      unindexed: [sql`shared OR "dueAt" > changed_at + make_interval(secs => ${abandonSeconds})`],
    });
    for await (const page of pages) {
      // A locked session is being changed, which sets its due time too.
      await this.database.query(sql`
        UPDATE $schema.sessions SET due_at = least(due_at, ${instant(now)}) WHERE id IN (
          SELECT id FROM $schema.sessions WHERE id = ANY (${page.map(({ id }) => id)}::uuid[]) FOR NO KEY UPDATE SKIP LOCKED)`);
    }
  }
}
