import { Injectable } from '@nestjs/common';
import type { Player, TableStatus } from '../../core/play/circumstances.js';
import { CURRENT } from '../../core/play/current.js';
import { parseSession, parseToShow, type SeedCipher } from '../../core/play/session-state.js';
import type { Session } from '../../core/play/session.js';
import { Settings } from '../../runtime/settings.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { isUuid } from '../database/ids.js';
import { Batcher } from './batcher.js';
import { Clock } from './clock.js';
import type { KeptReply } from './idempotency.js';

const LANES = 3;

/** What a command needs to decide. The player is found by token, else by id. A malformed id finds nothing. */
export interface LoadQuery {
  tokenHash?: string;
  staffKeyHash?: string;
  playerId?: string;
  /** It may be the player's `current`. */
  sessionId?: string;
  keyId?: string;
}

/** One consistent reading of the database. */
export interface Snapshot {
  now: number;
  player: Player | null;
  /** Of the token that the player was found by. */
  tokenId: string | null;
  session: Session | null;
  tableStatus: TableStatus;
  kept: KeptReply | null;
  keyEnded: boolean;
}

interface Row {
  now: number;
  player: string | null;
  tokenId: string | null;
  state: string | null;
  names: string | null;
  tableStatus: TableStatus | null;
  kept: string | null;
  keyEnded: boolean;
}

function toSnapshot(
  { now, player, tokenId, state, names, tableStatus, kept, keyEnded }: Row,
  cipher: SeedCipher,
  parse = parseSession,
): Snapshot {
  return {
    now,
    player: player === null ? null : (JSON.parse(player) as Player),
    tokenId,
    session:
      state === null ? null : parse(state, JSON.parse(names ?? '{}') as Record<string, string>, cipher),
    tableStatus: tableStatus ?? 'open',
    kept: kept === null ? null : (JSON.parse(kept) as KeptReply),
    keyEnded,
  };
}

const wellFormed = (id: string | undefined): string | undefined => (id && isUuid(id) ? id : undefined);

@Injectable()
export class Loader {
  private readonly batcher: Batcher<LoadQuery, Row>;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {
    this.batcher = new Batcher({
      run: (queries) => this.read(queries),
      lanes: LANES,
      maxQueue: settings.maxQueue,
      sharesThread: database.connection.embedded,
    });
  }

  get waiting(): number {
    return this.batcher.waiting;
  }

  /** It parses its own row, so that a damaged session fails nobody else in the batch. */
  async load(query: LoadQuery): Promise<Snapshot> {
    return toSnapshot(await this.batcher.submit(query), this.settings.seedKeys);
  }

  /** A page of sessions to show. One whose key is lost fails no list, and a damaged one is not found. */
  async loadToShow(queries: LoadQuery[]): Promise<Snapshot[]> {
    const { seedKeys } = this.settings;
    return (queries.length === 0 ? [] : await this.read(queries)).map((row) => {
      try {
        return toSnapshot(row, seedKeys, parseToShow);
      } catch {
        return toSnapshot({ ...row, state: null }, seedKeys);
      }
    });
  }

  private async read(queries: LoadQuery[]): Promise<Row[]> {
    const safe = queries.map(({ tokenHash, staffKeyHash, playerId, sessionId, keyId }) => ({
      tokenHash,
      staffKeyHash,
      playerId: wellFormed(playerId),
      sessionId: sessionId === CURRENT ? CURRENT : wellFormed(sessionId),
      keyId,
    }));
    const askedAt = performance.now();
    const rows = await this.database.query<Row>(
      Prisma.sql`SELECT * FROM $schema.load_snapshots(${JSON.stringify(safe)}::jsonb)`,
    );
    this.clock.learn(rows[0].now, askedAt);
    return rows;
  }
}
