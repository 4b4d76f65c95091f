/** The values of each rule that is a choice among names. */
export const RULE_CHOICES = {
  variant: ['classic', 'spanish-21', 'free-bet', 'double-exposure', 'switch'],
  blackjackPays: ['3:2', '6:5', '7:5', '1:1', '2:1'],
  holeCard: ['peek', 'no-peek-original-bets', 'no-peek-all-bets'],
  doubleOn: ['any', '9-11', '10-11', 'none'],
  splitBy: ['value', 'rank'],
  surrender: ['late', 'none', 'early'],
  tieReturns: ['all', 'half', 'none'],
  blackjackTie: ['push', 'lose', 'win'],
} as const;

/** The bounds of each rule that is a whole number. */
export const RULE_RANGES = {
  decks: { min: 1, max: 8 },
  penetrationPercent: { min: 0, max: 90 },
  maxHands: { min: 1, max: 5 },
  charlieCards: { min: 0, max: 7 },
  maxDoubles: { min: 1, max: 3 },
} as const;

type Choice<Name extends keyof typeof RULE_CHOICES> = (typeof RULE_CHOICES)[Name][number];

export interface Rules {
  decks: number;
  penetrationPercent: number;
  dealerHitsSoft17: boolean;
  blackjackPays: Choice<'blackjackPays'>;
  holeCard: Choice<'holeCard'>;
  doubleOn: Choice<'doubleOn'>;
  doubleAfterSplit: boolean;
  doubleAnyCards: boolean;
  splitBy: Choice<'splitBy'>;
  maxHands: number;
  resplitAces: boolean;
  hitSplitAces: boolean;
  surrender: Choice<'surrender'>;
  surrenderAfterHit: boolean;
  insurance: boolean;
  evenMoney: boolean;
  tieReturns: Choice<'tieReturns'>;
  blackjackTie: Choice<'blackjackTie'>;
  variant: Choice<'variant'>;
  charlieCards: number;
  maxDoubles: number;
}
