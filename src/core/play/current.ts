/** Stands for a session's id: of the open sessions that a player sits in, the one in which it last sat, bet or acted. */
export const CURRENT = 'current';
