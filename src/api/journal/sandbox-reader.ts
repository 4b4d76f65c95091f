import { Injectable } from '@nestjs/common';
import type { JournalEntry } from '../../core/audit/journal-entry.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import type { OperatorLogRow } from '../../store/writes/operator-log.js';

/** The actions that move a player's or a session's chips, or decide whether they may be staked. */
const ABOUT_CHIPS = new Set<string>([
  'player-created',
  'transfer',
  'limits-changed',
  'restriction-added',
  'restriction-lifted',
  'player-unseated',
  'session-closed',
] satisfies OperatorLogRow['action'][]);

/** The player or session whose chips a transfer or an action concerns. */
function holderOf({ type, data }: JournalEntry): string | undefined {
  if (type === 'transfer') return data?.playerId;
  return type === 'action' && data && ABOUT_CHIPS.has(data.action) ? data.subjectId : undefined;
}

/** Tells play chips from live ones. */
@Injectable()
export class SandboxReader {
  constructor(private readonly database: Database) {}

  /** Gives a function that says of each of these entries whether it is about play chips: null if about none. */
  async read(entries: JournalEntry[]): Promise<(entry: JournalEntry) => boolean | null> {
    const flags = await this.flagsOf([...new Set(entries.flatMap((entry) => holderOf(entry) ?? []))]);
    return (entry) => (entry.type === 'round' ? entry.data?.sandbox : flags.get(holderOf(entry))) ?? null;
  }

  private async flagsOf(ids: string[]): Promise<Map<string | undefined, boolean>> {
    if (ids.length === 0) return new Map();
    const rows = await this.database.query<{ id: string; sandbox: boolean }>(Prisma.sql`
      SELECT id, chips = 'sandbox' AS sandbox FROM $schema.accounts WHERE id = ANY (${ids}::uuid[])
      UNION ALL SELECT id, sandbox FROM $schema.sessions WHERE id = ANY (${ids}::uuid[])`);
    return new Map(rows.map(({ id, sandbox }) => [id, sandbox]));
  }
}
