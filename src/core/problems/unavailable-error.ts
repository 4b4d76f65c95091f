/** The database is away, or too busy to be asked. Whether a write took effect is unknown. */
export class UnavailableError extends Error {}
