// How the reports find what tournaments moved in the ledger.
import { referenceOf, TOURNAMENT_ENTRY_TYPES } from '../../core/books/tournament.js';
import { Prisma } from '../../store/database/generated/client.js';
import { UUID_PATTERN } from '../../store/database/ids.js';

const { sql, raw } = Prisma;

/** Spelt out, so that the planner sees that `ledger_tournaments_idx` has these entries. */
export const OF_TOURNAMENT = raw(`type IN (${TOURNAMENT_ENTRY_TYPES.map((type) => `'${type}'`).join(', ')})`);

/** The id in a `tournament:<id>`, or null for any other text. */
export const tournamentIdIn = (reference: Prisma.Sql): Prisma.Sql =>
  sql`substring(${reference} FROM ${`^${referenceOf(`(${UUID_PATTERN})`)}$`}::text)::uuid`;
