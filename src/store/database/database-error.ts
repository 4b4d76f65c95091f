import pg from 'pg';
import { UnavailableError } from '../../core/problems/unavailable-error.js';

/** The statement waited too long for a lock, and wrote nothing. */
export class LockedError extends UnavailableError {}

/** A standby cancelled the statement, which stood in the way of its replay. */
export class ConflictError extends UnavailableError {}

/** The database refused a statement. It leaves out PostgreSQL's message, which may quote a row. */
export class StatementError extends Error {
  constructor(
    readonly sqlState: string,
    readonly constraint?: string,
  ) {
    super(`the database refused a statement with ${sqlState}${constraint ? ` (${constraint})` : ''}`);
  }
}

/** A lock's time-out, or a deadlock. */
const LOCKED = /^(55P03|40P01)$/;
/** At read committed, only a standby gives it. */
const RECOVERY_CONFLICT = '40001';
/** The connection, the login, a standby, a rollback, resources, an unready server, a shutdown or the disk. */
const CANNOT_SERVE = /^((08|28|3D|40|53|55|57|58)...|25006|25P0[34])$/;
const BUGS = [TypeError, RangeError, ReferenceError, SyntaxError];

/** Sorts what `pg` throws. It reports a lost connection or a time-out as a plain `Error`. */
export function classify(error: unknown): unknown {
  if (BUGS.some((bug) => error instanceof bug)) return error;
  const { code = 'connection lost' } = error as { code?: string };
  if (LOCKED.test(code)) return new LockedError('a session or account stayed locked');
  if (code === RECOVERY_CONFLICT) return new ConflictError('a conflict with recovery cancelled a query');
  if (error instanceof pg.DatabaseError && !CANNOT_SERVE.test(code))
    return new StatementError(code, error.constraint);
  return new UnavailableError(`the database did not answer (${code})`);
}

/** The database failed or refused, as against the data being unusable. */
export const isOfDatabase = (error: unknown): boolean =>
  error instanceof UnavailableError || error instanceof StatementError;
