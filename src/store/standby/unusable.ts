import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { SetupError } from '../../runtime/setup-error.js';
import { ConflictError, StatementError } from '../database/database-error.js';

export const CAUSES = ['away', 'behind', 'conflict', 'refused', 'not-a-standby'] as const;

/** A missing schema, table, column or function. */
const NOT_OUR_SCHEMA = /^(3F000|42P01|42703|42883)$/;

/** Why the standby cannot answer. The message is for the log. */
export class Unusable extends Error {
  constructor(
    readonly kind: (typeof CAUSES)[number],
    message: string,
  ) {
    super(message);
  }
}

/** Blames the standby for an error in using it, unless the error is the caller's own or a bug. */
export function blame(error: unknown): never {
  if (error instanceof ConflictError) throw new Unusable('conflict', error.message);
  if (error instanceof UnavailableError || error instanceof SetupError)
    throw new Unusable('away', error.message);
  if (!(error instanceof StatementError)) throw error;
  throw NOT_OUR_SCHEMA.test(error.sqlState)
    ? new Unusable('not-a-standby', 'it lacks the tables of this database and release')
    : new Unusable('refused', error.message);
}
