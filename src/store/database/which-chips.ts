// How the tables say which chips. An account has `Chips` itself; a session, a round and a seat have `ChipsFields`.
import { type ChipsFilter, fieldsOf, PLAY_CHIPS } from '../../core/books/chips.js';
import { Prisma } from './generated/client.js';

const { sql, raw } = Prisma;

/** What a SELECT of sessions, rounds or seats must list, for `chipsOf` or for a later `playedWith`. */
export const CHIPS_COLUMNS = sql`sandbox, currency, tournament_id`;

/** The same, as Prisma's `select`. */
export const CHIPS_SELECT = { sandbox: true, currency: true } as const;

/** The condition on a session, round or seat. A tournament's chips are of no such kind. `alias` names its table in a join. */
export function playedWith(chips: ChipsFilter, alias?: string): Prisma.Sql {
  const of = raw(alias ? `${alias}.` : '');
  if (chips === 'any-live') return sql`(NOT ${of}sandbox AND ${of}tournament_id IS NULL)`;
  const { sandbox, currency } = fieldsOf(chips);
  return sql`(${of}sandbox = ${sandbox} AND ${of}currency IS NOT DISTINCT FROM ${currency}::text
              AND ${of}tournament_id IS NULL)`;
}

/** The condition that the account with this id holds these chips. It is null if there is no such account. */
export function accountHolds(accountId: Prisma.Sql, chips: ChipsFilter): Prisma.Sql {
  const holds = chips === 'any-live' ? sql`holder.chips <> ${PLAY_CHIPS}` : sql`holder.chips = ${chips}`;
  return sql`(SELECT ${holds} FROM $schema.accounts holder WHERE holder.id = ${accountId})`;
}
