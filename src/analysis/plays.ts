import { ACE } from '../engine/card.js';
import { type Rules, totalMayDouble } from '../engine/rules.js';
import type { Holding } from './holding.js';

/** The actions that leave the player with the one hand. */
export const PLAYS = ['stand', 'hit', 'double', 'surrender'] as const;
export type Play = (typeof PLAYS)[number];
export type PlayValues = Partial<Record<Play, number>>;

/** What the rules let one hand do, were it not to end by itself on 21. */
export class AllowedPlays {
  private readonly mayDraw: boolean;
  private readonly mayDouble: boolean;
  private readonly maySurrender: boolean;

  /** `splitFrom` is the value of the pair that the hand was split from. */
  constructor(
    private readonly rules: Rules,
    splitFrom: number | null = null,
  ) {
    this.mayDraw = splitFrom !== ACE || rules.hitSplitAces;
    this.mayDouble = this.mayDraw && (splitFrom === null || rules.doubleAfterSplit);
    this.maySurrender = splitFrom === null && rules.surrender !== 'none';
  }

  has(holding: Holding, play: Play): boolean {
    const { rules } = this;
    const twoCards = holding.values.length === 2;
    switch (play) {
      case 'stand':
        return true;
      case 'hit':
        return this.mayDraw;
      case 'double':
        return (
          this.mayDouble &&
          (twoCards || rules.doubleAnyCards) &&
          totalMayDouble(rules, holding.total, holding.soft)
        );
      case 'surrender':
        return this.maySurrender && (twoCards || rules.surrenderAfterHit);
    }
  }
}
