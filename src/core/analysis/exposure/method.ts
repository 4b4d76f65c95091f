export const METHOD_NAMES = ['rules', 'bet-sizing', 'other-seats', 'side-bet'] as const;

const ERRORS_WHEN_CLEAR = { win: 12, loss: 4 };

/** In chips, for each round that the program watches. */
export interface Win {
  winPerRound: number;
  standardError: number;
}

/** A way to play a table, and what it wins. */
export interface Method extends Win {
  method: (typeof METHOD_NAMES)[number];
  /** Completes "A program wins so much by …". */
  strategy: string;
}

/** The mean of independent figures. */
export function meanWin(figures: readonly number[]): Win {
  const { length } = figures;
  const mean = figures.reduce((sum, figure) => sum + figure, 0) / length;
  const squares = figures.reduce((sum, figure) => sum + (figure - mean) ** 2, 0);
  return { winPerRound: mean, standardError: Math.sqrt(squares / (length - 1) / length) };
}

export function bestOf<Kind extends Win>(wins: readonly Kind[]): Kind {
  return wins.reduce((best, win) => (win.winPerRound > best.winPerRound ? win : best));
}

/** Whether a figure is so many standard errors from 0 that it needs no more work. A win is stated, so it needs more. */
export function isClear({ winPerRound, standardError }: Win): boolean {
  return (
    winPerRound >= ERRORS_WHEN_CLEAR.win * standardError ||
    winPerRound <= -ERRORS_WHEN_CLEAR.loss * standardError
  );
}
