import { type ChipsFields, chipsOf } from '../../core/books/chips.js';
import type { RoundRecord } from '../../core/engine/record.js';
import { type RoundRows, roundOf, rowsOf } from '../../core/history/round-row.js';
import { bookmarkOf } from '../../core/play/bookmark.js';
import { stateOf } from '../../core/play/session-state.js';
import { roundUnderWay, type Session } from '../../core/play/session.js';
import type { Viewable } from '../../core/play/view.js';
import { isUuid } from '../database/ids.js';
import type { Query } from '../database/transaction.js';
import { keyIdOf } from '../writes/idempotency.js';

export interface ReleasedTable {
  name: string;
  noun: string;
  key: string[];
  /** What `convert` needs of each row, which the query calls `t`. */
  columns: string;
  convert: (query: Query, rows: never[]) => Promise<unknown>;
}

/** A damaged row must not stop the upgrade of all the others. Each caller says what becomes of it. */
function unlessDamaged<Result>(read: () => Result): Result | null {
  try {
    return read();
  } catch {
    return null;
  }
}

type Columns = 'id' | 'sessionId' | 'tableId' | 'shoeNumber' | 'formatVersion' | 'sandbox' | 'stacked';

interface ReleasedRound extends Pick<RoundRows, Columns> {
  place: unknown;
  settledAt: number | null;
  record: string;
  heldBySession: boolean;
}

const HEX_256 = /^[0-9a-f]{64}$/;

/** Whether PostgreSQL will give each value back just as it gets it. An honest round always passes. */
function fitsColumns(row: RoundRows): boolean {
  const isCount = (value: number | null, bits: number): boolean =>
    Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** bits;
  return (
    [row.serverSeed, row.previousHash].every((hex) => hex === null || HEX_256.test(hex)) &&
    [row.serverSeedHash, row.hash].every((hex) => HEX_256.test(hex ?? '')) &&
    [row.committedAt, row.startedAt].every(
      (time) => /^[12]/.test(time) && new Date(time).toISOString() === time,
    ) &&
    typeof row.clientSeed === 'string' &&
    /^[\w,-]*$/.test(row.clientSeed) &&
    isCount(row.number, 31) &&
    isCount(row.firstCard, 15) &&
    new Set(row.seats.map(({ seat }) => seat)).size === row.seats.length &&
    row.seats.every(
      ({ seat, playerId, bet, insurance, wagered, payout }) =>
        isUuid(playerId) &&
        isCount(seat, 15) &&
        isCount(bet, 31) &&
        isCount(insurance, 31) &&
        isCount(wagered, 53) &&
        isCount(payout, 53),
    )
  );
}

/** A record that would not come back letter for letter was altered or damaged, and is kept as it was found. */
function convertRound({ place, record, heldBySession, settledAt: ms, ...columns }: ReleasedRound): RoundRows {
  const settledAt = new Date(ms ?? 0).toISOString();
  const read = unlessDamaged(() => {
    const row = {
      ...rowsOf(JSON.parse(record) as RoundRecord),
      ...columns,
      settledAt,
    };
    return fitsColumns(row) ? row : null;
  });
  if (read && unlessDamaged(() => JSON.stringify({ ...roundOf(read), formatVersion: undefined })) === record)
    return read;
  const blank = {
    number: 0,
    firstCard: 0,
    playerIds: [],
    events: '',
    clientSeed: '',
    serverSeedHash: '',
    hash: '',
  };
  const times = { committedAt: settledAt, startedAt: read?.startedAt ?? settledAt, settledAt };
  const seats = read?.seats ?? [];
  return { ...blank, ...columns, ...times, serverSeed: null, previousHash: null, seats, verbatim: record };
}

const rounds: ReleasedTable = {
  name: 'released_rounds',
  noun: 'rounds',
  key: ['id'],
  columns: `id, session_id AS "sessionId", table_id AS "tableId", shoe_number AS "shoeNumber", sandbox, stacked,
    format_version AS "formatVersion", epoch_ms(settled_at) AS "settledAt", record,
    CASE WHEN settled_at IS NULL THEN EXISTS (SELECT FROM open_stakes WHERE round_id = t.id) END AS "heldBySession"`,
  convert: (query, rows: ReleasedRound[]) =>
    query('SELECT store_rounds(ARRAY(SELECT jsonb_array_elements($1)))', [
      JSON.stringify(rows.filter(({ heldBySession }) => !heldBySession).map(convertRound)),
    ]),
};

interface ReleasedSession {
  id: string;
  decks: number;
  state: string;
  record: string | null;
}

function convertSession({ id, decks, state, record }: ReleasedSession): object {
  const { dueAt, ...old } = JSON.parse(state) as Session & ChipsFields & { dueAt: unknown };
  const session: Session = {
    ...old,
    chips: chipsOf(old),
    seats: old.seats.map((seat) => ({ ...seat, idleSince: old.changedAt })),
    decks,
    leftSeats: [],
    walletPlayers: [],
    round: record === null ? null : { ...(JSON.parse(record) as RoundRecord), formatVersion: 1 },
  };
  return {
    id,
    state: stateOf(session),
    changed_at: new Date(session.changedAt),
    seated: session.seats.map(({ playerId }) => playerId),
    staked: [...new Set(roundUnderWay(session)?.seats.map(({ playerId }) => playerId))],
  };
}

/** It still fails whoever asks for it, as it did before, but its players' names must stay erasable. */
function withoutNames({ id, state }: ReleasedSession): object {
  const kept = JSON.stringify(JSON.parse(state), (key, value: unknown) =>
    key === 'name' ? undefined : value,
  );
  return { id, state: kept, changed_at: new Date(0) };
}

const sessions: ReleasedTable = {
  name: 'sessions',
  noun: 'sessions',
  key: ['id'],
  columns: `id, state, (SELECT record FROM released_rounds WHERE id = t.round_id),
    (SELECT rules->'decks' FROM tables WHERE id = t.table_id) AS decks`,
  convert: (query, rows: ReleasedSession[]) =>
    query(
      `WITH converted AS (
         UPDATE sessions s SET state = c.state, changed_at = c.changed_at, seated = c.seated
           FROM jsonb_to_recordset($1) AS c (id uuid, state text, changed_at timestamptz, seated uuid[], staked uuid[])
          WHERE s.id = c.id
         RETURNING s.round_id, c.staked, s.id)
       INSERT INTO open_stakes SELECT round_id, unnest(staked), id FROM converted`,
      [
        JSON.stringify(
          rows.flatMap(
            (row) => unlessDamaged(() => convertSession(row)) ?? unlessDamaged(() => withoutNames(row)) ?? [],
          ),
        ),
      ],
    ),
};

interface ReleasedKey {
  caller: string;
  key: string;
  fingerprint: string;
  draft: string;
  wallet: string | null;
  record: string | null;
  expiresAt: number | null;
}

function replyOf({ draft, record }: ReleasedKey): string | null {
  const { shown, offers } = JSON.parse(draft) as { shown?: Viewable; offers: Viewable['offers'] };
  // A transfer's reply is its ledger entry.
  if (!shown) return null;
  return JSON.stringify(
    bookmarkOf({ ...shown, offers, round: JSON.parse(record ?? 'null') as RoundRecord | null }),
  );
}

function convertKey(row: ReleasedKey): object {
  const [balance, sequence] = unlessDamaged(() => JSON.parse(row.wallet ?? '[]') as number[]) ?? [];
  return {
    id: keyIdOf(row.caller, row.key),
    fingerprint: Buffer.from(row.fingerprint, 'base64url').toString('hex', 0, 16).padEnd(32, '0'),
    expires_at: row.expiresAt && new Date(row.expiresAt),
    balance,
    sequence,
    // With a damaged reply, the key still keeps its request from taking effect twice.
    reply: unlessDamaged(() => replyOf(row)),
  };
}

const keys: ReleasedTable = {
  name: 'released_keys',
  noun: 'stored replies',
  key: ['caller', 'key'],
  columns: `caller, key, fingerprint, draft, wallet, epoch_ms(expires_at) AS "expiresAt",
    coalesce(record, (SELECT record FROM released_rounds WHERE id = t.round_id)) AS record`,
  convert: (query, rows: ReleasedKey[]) =>
    query('INSERT INTO idempotency_keys SELECT * FROM jsonb_populate_recordset(NULL::idempotency_keys, $1)', [
      JSON.stringify(rows.map(convertKey)),
    ]),
};

/** Sessions come first, and take the rounds under way with them. Every other round goes into the history. */
export const RELEASED_TABLES = [sessions, rounds, keys];
