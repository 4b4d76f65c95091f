/** The database is away, or too busy to be asked. Whether a write took effect is unknown. */
export class UnavailableError extends Error {}

/** The database refused a statement. It carries only the code, since PostgreSQL's messages quote rows. */
export class StatementError extends Error {
  constructor(readonly sqlState: string) {
    super(`the database refused a statement with ${sqlState}`);
  }

  get isDuplicate(): boolean {
    return this.sqlState === '23505';
  }
}

interface DriverFailure {
  name?: string;
  code?: string;
  cause?: { originalCode?: string };
  meta?: { driverAdapterError?: DriverFailure };
}

/** Bad data, a constraint, bad SQL or a trigger. Trying again cannot help with these. */
const REFUSED_STATEMENT = /^(2[123]|42|P0)...$/;

export function classify(error: unknown): Error {
  const failure = error as DriverFailure;
  if (failure.name === 'PrismaClientValidationError') return new StatementError('invalid arguments');
  const sqlState = (failure.meta?.driverAdapterError ?? failure).cause?.originalCode;
  if (sqlState && REFUSED_STATEMENT.test(sqlState)) return new StatementError(sqlState);
  return new UnavailableError(
    `the database did not answer (${sqlState ?? failure.code ?? 'connection lost'})`,
  );
}
