/** A round's id opens with the millisecond in which it began. */
export const startOfRound = (roundId: string): Date =>
  new Date(parseInt(roundId.replace('-', '').slice(0, 12), 16));
