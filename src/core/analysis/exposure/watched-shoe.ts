import { ACE, type Card, valueOf } from '../../engine/card.js';
import type { Rules } from '../../engine/rules.js';
import { type CardSource, Shoe } from '../../engine/shoe.js';
import { freshCopies } from '../side-bet-edge.js';
import { actOrStand, type ChartPlayer } from '../simulation/chart-player.js';
import { FastWords } from '../simulation/fast-words.js';
import { freshCounts } from '../unseen.js';
import { dealOpenly } from './open-round.js';

/** A shoe, and what a program that misses no card knows of it between rounds. */
export class WatchedShoe implements CardSource {
  /** The unseen cards by value, and by card. */
  unseen: number[] = [];
  copies: number[] = [];
  private readonly shoe: Shoe;
  private readonly fresh: { unseen: number[]; copies: number[] };

  constructor(
    private readonly rules: Rules,
    private readonly player: ChartPlayer,
  ) {
    this.shoe = new Shoe(rules, new FastWords('watched shoe'));
    this.fresh = { unseen: freshCounts(rules), copies: freshCopies(rules) };
    this.shuffle();
  }

  get cardsLeft(): number {
    return this.shoe.size - this.shoe.cardsDealt;
  }

  shuffle(): void {
    this.shoe.gather();
    this.unseen = [...this.fresh.unseen];
    this.copies = [...this.fresh.copies];
  }

  draw(): Card {
    const card = this.shoe.draw();
    this.unseen[valueOf(card) - ACE]--;
    this.copies[card]--;
    return card;
  }

  /** Uses up the cards of one round, and shuffles at the cut card. */
  playRound(seats: number): void {
    const { rules, shoe } = this;
    shoe.beginRound();
    const round = dealOpenly(rules, this, seats);
    while (round.phase !== 'settled') actOrStand(round, this.player.decide(round));
    if (shoe.isSpent(rules.penetrationPercent)) this.shuffle();
  }
}
