import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Batcher } from './batcher.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';

const LANES = 3;

/** What a command needs to decide. The player is found by token or by id. */
export interface LoadQuery {
  tokenHash?: string;
  playerId?: string;
  sessionId?: string;
  key?: string;
  /** Whose key it is, if not the player's. */
  caller?: string;
}

export interface Account {
  id: string;
  name: string;
  sandbox: boolean;
  balance: number;
}

export interface StoredSession {
  state: string;
  /** The round under way, else the last one. */
  record: string | null;
  tableRetired: boolean;
}

/** One consistent reading of the database. */
export interface Snapshot {
  now: number;
  player: Account | null;
  session: StoredSession | null;
  reply: { fingerprint: string; draft: string; wallet: string | null; record: string | null } | null;
}

interface Row extends Omit<Account, 'id'>, Omit<StoredSession, 'state'> {
  now: number;
  playerId: string | null;
  state: string | null;
  fingerprint: string | null;
  draft: string;
  wallet: string | null;
  replyRecord: string | null;
}

function toSnapshot(row: Row): Snapshot {
  const { now, playerId, name, sandbox, balance, state, record, tableRetired, fingerprint, draft, wallet } =
    row;
  return {
    now,
    player: playerId === null ? null : { id: playerId, name, sandbox, balance },
    session: state === null ? null : { state, record, tableRetired },
    reply: fingerprint === null ? null : { fingerprint, draft, wallet, record: row.replyRecord },
  };
}

@Injectable()
export class Loader {
  private readonly batcher: Batcher<LoadQuery, Snapshot>;

  constructor(
    private readonly database: Database,
    { maxQueue }: Settings,
  ) {
    this.batcher = new Batcher({ run: (queries) => this.loadAll(queries), lanes: LANES, maxQueue });
  }

  get waiting(): number {
    return this.batcher.waiting;
  }

  load(query: LoadQuery): Promise<Snapshot> {
    return this.batcher.submit(query);
  }

  /** For callers that already have a batch. */
  async loadAll(queries: LoadQuery[]): Promise<Snapshot[]> {
    const sql = Prisma.sql`SELECT * FROM load_commands(${JSON.stringify(queries)}::json)`;
    return (await this.database.query<Row>(sql)).map(toSnapshot);
  }
}
