// How a search goes through the history: along the narrowest index that its filter allows, checking the rest on the way.
import type { Chips, ChipsFields, ChipsFilter } from '../../core/books/chips.js';
import { actionPattern } from '../../core/history/notation.js';
import type { RoundRow } from '../../core/history/round-row.js';
import { Prisma } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { QUICK_MS, slowAndUnderWayAt } from '../../store/database/slow-rounds.js';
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
  /** Whose seats the filters on hands and stakes are about, when no `playerId` limits the rounds. */
  viewerId?: string;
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

/** The part of an index that a walk covers: when its rounds were settled, and when they began. */
interface Bounds {
  from?: Date;
  to?: Date;
  begunFrom?: Date;
  begunBefore?: Date;
}

/** What a scan takes. `after` is an ordered SELECT of the rounds after `last`, and `unindexed` says which of them pass. */
export interface Stretch {
  after: (last: RoundKey | undefined) => Prisma.Sql;
  unindexed: SqlCondition[];
}

const shifted = (time: Date | null | undefined, ms: number): Date | undefined =>
  time ? new Date(time.getTime() + ms) : undefined;
const inOrder = (times: (Date | undefined)[]): Date[] =>
  times.filter((time) => time !== undefined).sort((a, b) => a.getTime() - b.getTime());
const earliest = (...times: (Date | undefined)[]): Date | undefined => inOrder(times).at(0);
const latest = (...times: (Date | undefined)[]): Date | undefined => inOrder(times).at(-1);

function boundsOf({ from, to, underWayFrom, underWayTo }: RoundFilter, hours?: TournamentHours): Bounds {
  return {
    from: latest(from, underWayFrom, hours?.startsAt),
    to: earliest(to, shifted(underWayTo, QUICK_MS), shifted(hours?.settledAt, SKEW_MS)),
    begunFrom: latest(shifted(underWayFrom, -QUICK_MS), hours?.startsAt),
    begunBefore: earliest(underWayTo, hours?.endsAt),
  };
}

const directionOf = (order: Order): [direction: Prisma.Sql, beyond: Prisma.Sql] =>
  order === 'first settled first' ? [sql`ASC`, sql`>`] : [sql`DESC`, sql`<`];

/** A session's rounds begin and are settled in the same order. */
const goesById = ({ sessionId }: RoundFilter, order: Order): boolean =>
  Boolean(sessionId) || order === 'last begun first';

/**
 * The stretches of a search, in its order. Of the rounds under way in a period, all but a few slow ones lie within a
 * minute of it. Those get a stretch of their own, so that a round of a month does not make the walk a month long.
 */
export function stretchesOf(filter: RoundFilter, order: Order, hours?: TournamentHours): Stretch[] {
  const bounds = boundsOf(filter, hours);
  const near: Stretch = {
    after: (last) => walk({ ...filter, tableId: filter.tableId ?? hours?.tableId }, order, last, bounds),
    unindexed: conditionsOf(filter),
  };
  const byId = goesById(filter, order);
  const edge = byId ? filter.underWayFrom : filter.underWayTo;
  if (!edge || filter.hash) return [near];
  const far: Stretch = { ...near, after: (last) => slowRounds(filter, order, last, edge) };
  const oldestFirst = byId ? [far, near] : [near, far];
  return order === 'first settled first' ? oldestFirst : oldestFirst.reverse();
}

/** Those under way at a period's `edge` that `walk` does not reach. They are few, so each page sorts them. */
function slowRounds(filter: RoundFilter, order: Order, last: RoundKey | undefined, edge: Date): Prisma.Sql {
  const { playerId, sessionId, from, to } = filter;
  const [direction, beyond] = directionOf(order);
  const byId = goesById(filter, order);
  const where = allOf(
    byId
      ? sql`id < ${leastIdAt(shifted(edge, -QUICK_MS))}`
      : sql`settled_at >= ${instant(edge.getTime() + QUICK_MS)}`,
    last &&
      (byId
        ? sql`id ${beyond} ${last.id}::uuid`
        : sql`(settled_at, id) ${beyond} (${instant(new Date(last.settledAt))}, ${last.id}::uuid)`),
    from && sql`settled_at >= ${instant(from)}`,
    to && sql`settled_at < ${instant(to)}`,
    sessionId && sql`session_id = ${sessionId}::uuid`,
    playerId &&
      sql`(SELECT true FROM $schema.round_seats WHERE player_id = ${playerId}::uuid AND round_id = slow.id LIMIT 1)`,
  );
  return sql`
    SELECT * FROM (SELECT * FROM $schema.rounds WHERE ${slowAndUnderWayAt(edge)} OFFSET 0) slow WHERE ${where}
     ORDER BY ${byId ? Prisma.empty : sql`settled_at ${direction},`} id ${direction}`;
}

function walk(filter: RoundFilter, order: Order, last: RoundKey | undefined, bounds: Bounds): Prisma.Sql {
  const { hash, sessionId, playerId, tableId } = filter;
  const { from, to, begunFrom, begunBefore } = bounds;
  const newestFirst = order !== 'first settled first';
  const [direction, beyond] = directionOf(order);
  const following = (id: Prisma.Sql): Prisma.Sql => {
    const start = begunFrom && sql`${id} >= ${leastIdAt(begunFrom)}`;
    const end = begunBefore && sql`${id} < ${leastIdAt(begunBefore)}`;
    const cursor = last && sql`${id} ${beyond} ${last.id}::uuid`;
    if (hash) return allOf(cursor);
    // The cursor replaces the bound on its side: given both, PostgreSQL may start every scan at the bound.
    return newestFirst ? allOf(start, cursor ?? end) : allOf(cursor ?? start, end);
  };
  const byId = (column: Prisma.Sql, value: Prisma.Sql): Prisma.Sql => sql`
    SELECT * FROM $schema.rounds WHERE ${allOf(leadsWith(column, value), following(sql`id`))}
     ORDER BY ${column} ${direction}, id ${direction}`;

  // The hash covers the id, so it names one round.
  if (hash)
    return sql`SELECT * FROM ${lazily(byId(sql`substr(hash, 1, 7)`, sql`decode(${hash.slice(0, 14)}, 'hex')`))} r`;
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
  if (tableId) return byId(sql`table_id`, sql`${tableId}::text`);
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
function conditionsOf(filter: RoundFilter): SqlCondition[] {
  const { playerId, sessionId, tableId, chips, brand, hash, from, to } = filter;
  const { tournamentId, chipsOrFees, outcome, action, split, minStake, underWayFrom, underWayTo } = filter;
  const bettorId = playerId ?? filter.viewerId;
  const overSeats = (aggregate: Prisma.Sql): Prisma.Sql => sql`(
    SELECT ${aggregate} FROM (
      SELECT * FROM $schema.round_seats WHERE settled_at = examined.settled_at AND round_id = examined.id OFFSET 0) s
     WHERE ${allOf(bettorId && sql`s.player_id = ${bettorId}::uuid`)})`;
  // Their walks know neither the player nor the period.
  const hashOrSession = Boolean(hash ?? sessionId);
  return [
    hash && sql`hash = decode(${hash}, 'hex')`,
    hash && sessionId && sql`session_id = ${sessionId}::uuid`,
    hashOrSession && from && sql`settled_at >= ${instant(from)}`,
    hashOrSession && to && sql`settled_at < ${instant(to)}`,
    underWayFrom && sql`settled_at >= ${instant(underWayFrom)}`,
    underWayTo && sql`started_at < ${instant(underWayTo)}`,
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
