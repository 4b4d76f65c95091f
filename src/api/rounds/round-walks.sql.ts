// How a search goes through the history: along the narrowest index that its filter allows, checking the rest on the way.
import type { Chips, ChipsFields, ChipsFilter } from '../../core/books/chips.js';
import { actionPattern } from '../../core/history/notation.js';
import type { RoundRow } from '../../core/history/round-row.js';
import { Prisma } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { allOf, type SqlCondition, instant } from '../../store/database/sql-parts.js';
import { playedWith } from '../../store/database/which-chips.js';
import { leastIdAt } from './round-ids.sql.js';
import type { RoundFilterQuery } from './search.dto.js';
import { seatsByTime, settledWithin } from './seats-by-time.sql.js';

const { sql } = Prisma;

export type RoundFilter = Omit<RoundFilterQuery, keyof ChipsFields> & {
  chips?: ChipsFilter;
  /** Rounds of these chips, and of the tournaments whose fees they pay. One whose tournament is missing comes with any. */
  chipsOrFees?: Chips;
};
export type RoundKey = Pick<RoundRow, 'id' | 'settledAt'>;
export type Order = 'last begun first' | 'last settled first' | 'first settled first';

/** Where a tournament's rounds lie, which spares them an index of their own. */
export interface TournamentHours {
  tableId: string;
  startsAt: Date;
  endsAt: Date;
  settledAt: Date | null;
}

/** By two replicas' clocks, a round can be settled a moment after its tournament. */
const SKEW_MS = 60_000;

function narrowed(
  { from, to }: RoundFilter,
  { startsAt, settledAt }: TournamentHours,
): Pick<RoundFilter, 'from' | 'to'> {
  const end = settledAt ? new Date(settledAt.getTime() + SKEW_MS) : undefined;
  return { from: from && from > startsAt ? from : startsAt, to: to && !(end && end < to) ? to : end };
}

/** An ordered SELECT of the rounds after `last` that may pass the filter. `conditionsOf` says which do. */
export function walk(
  filter: RoundFilter,
  order: Order,
  last: RoundKey | undefined,
  hours?: TournamentHours,
): Prisma.Sql {
  const { hash, sessionId, playerId, tableId } = filter;
  const { from, to } = hours ? narrowed(filter, hours) : filter;
  const newestFirst = order !== 'first settled first';
  const [direction, beyond] = newestFirst ? [sql`DESC`, sql`<`] : [sql`ASC`, sql`>`];
  const following = (id: Prisma.Sql): Prisma.Sql =>
    allOf(
      last ? sql`${id} ${beyond} ${last.id}::uuid` : hours && sql`${id} < ${leastIdAt(hours.endsAt)}`,
      hours && sql`${id} >= ${leastIdAt(hours.startsAt)}`,
    );
  const byId = (column: Prisma.Sql, value: Prisma.Sql): Prisma.Sql => sql`
    SELECT * FROM $schema.rounds WHERE ${allOf(leadsWith(column, value), following(sql`id`))}
     ORDER BY ${column} ${direction}, id ${direction}`;

  // The hash covers the id, so it names one round.
  if (hash)
    return sql`SELECT * FROM ${lazily(byId(sql`substr(hash, 1, 7)`, sql`decode(${hash.slice(0, 14)}, 'hex')`))} r`;
  // A session's rounds begin and are settled in the same order.
  if (sessionId) return sql`SELECT * FROM ${lazily(byId(sql`session_id`, sql`${sessionId}::uuid`))} r`;

  if (order !== 'last begun first') {
    const period = { from, to, newestFirst, last };
    if (playerId) return roundsOf(seatsByTime(playerId, period), sql`settled_at = s.settled_at`);
    return sql`
      SELECT * FROM $schema.rounds WHERE ${settledWithin(period, (at) => sql`(settled_at, id) ${beyond} (${at}, ${last?.id}::uuid)`)}
       ORDER BY settled_at ${direction}, id ${direction}`;
  }
  if (playerId) {
    const where = allOf(leadsWith(sql`player_id`, sql`${playerId}::uuid`), following(sql`round_id`));
    return roundsOf(
      lazily(sql`
        SELECT DISTINCT ON (player_id, round_id) round_id FROM $schema.round_seats
         WHERE ${where} ORDER BY player_id DESC, round_id DESC`),
    );
  }
  const table = tableId ?? hours?.tableId;
  if (table) return byId(sql`table_id`, sql`${table}::text`);
  return sql`SELECT * FROM $schema.rounds WHERE ${following(sql`id`)} ORDER BY id DESC`;
}

/** The LIMIT keeps a look-up for each seat, and so their order. */
function roundsOf(seats: Prisma.Sql, agreeing?: Prisma.Sql): Prisma.Sql {
  return sql`
    SELECT r.* FROM ${seats} s,
      LATERAL (SELECT * FROM $schema.rounds WHERE ${allOf(sql`id = s.round_id`, agreeing)} LIMIT 1) r`;
}

/** Whether the filter passes every round of one session, of one table, or of the whole history. */
export function needsNoSearch(filter: RoundFilter): boolean {
  const { playerId, sessionId, from, to } = filter;
  const conditions = conditionsOf(sessionId ? filter : { ...filter, tableId: undefined });
  return ![playerId, from, to, ...conditions].some(Boolean);
}

/** What a walk leaves to be checked, as conditions on the rows that a scan has `examined`. */
export function conditionsOf(filter: RoundFilter): SqlCondition[] {
  const { playerId, sessionId, tableId, chips, brand, hash, from, to } = filter;
  const { tournamentId, chipsOrFees, outcome, action, split, minStake } = filter;
  const overSeats = (aggregate: Prisma.Sql): Prisma.Sql => sql`(
    SELECT ${aggregate} FROM (
      SELECT * FROM $schema.round_seats WHERE settled_at = examined.settled_at AND round_id = examined.id OFFSET 0) s
     WHERE ${allOf(playerId && sql`s.player_id = ${playerId}::uuid`)})`;
  // Their walks know neither the player nor the period.
  const hashOrSession = Boolean(hash ?? sessionId);
  return [
    hash && sql`hash = decode(${hash}, 'hex')`,
    hash && sessionId && sql`session_id = ${sessionId}::uuid`,
    hashOrSession && from && sql`settled_at >= ${instant(from)}`,
    hashOrSession && to && sql`settled_at < ${instant(to)}`,
    tableId && sql`table_id = ${tableId}`,
    tournamentId && sql`tournament_id = ${tournamentId}::uuid`,
    chips && playedWith(chips),
    chipsOrFees &&
      sql`CASE WHEN tournament_id IS NULL THEN ${playedWith(chipsOrFees)} ELSE (
            SELECT t.chips = ${chipsOrFees} FROM $schema.tournaments t WHERE t.id = tournament_id) IS NOT FALSE END`,
    brand && sql`brand = ${brand}`,
    hashOrSession && playerId && overSeats(sql`count(*) > 0`),
    outcome && overSeats(sql`bool_or(${outcome} = ANY (s.outcomes))`),
    action && overSeats(sql`bool_or(examined.events ~ (' ' || s.seat || ${actionPattern(action)}))`),
    split !== undefined && overSeats(sql`bool_or(s.split) = ${split}`),
    minStake !== undefined && overSeats(sql`sum(s.wagered) >= ${minStake}::bigint`),
  ];
}
