import { ACE, type Card, cardName, TEN, valueOf } from './card.js';
import { type Listener, payoutEvents } from './events.js';
import { Hand, type PlayerHand } from './hand.js';
import { type Action, ACTIONS, type DecisionPhase, whyIllegal, whyNotDraw, whyNotSplit } from './legality.js';
import { dealerDraws, offersEvenMoney, type Rules } from './rules.js';
import { type Bet, Seat } from './seat.js';
import { settleSeat } from './settlement.js';
import type { CardSource } from './shoe.js';

export interface Refusal {
  cause: 'rules' | 'amount' | 'funds';
  reason: string;
}

/** An action that the rules allow, and the least balance that pays for it. */
export interface Offer {
  action: Action;
  cost: number;
}

export interface ActOptions {
  /** Unlimited if left out. */
  balance?: number;
  /** The insurance stake. */
  amount?: number;
  automatic?: boolean;
}

const NO_OPTIONS: ActOptions = {};

export function affordable(offers: readonly Offer[], balance: number): Action[] {
  return offers.filter((offer) => offer.cost <= balance).map((offer) => offer.action);
}

/** One round, from the deal to settlement: a function of its rules, cards, bets and decisions. */
export class Round {
  phase: DecisionPhase | 'settled' = 'surrender';
  readonly seats: Seat[];
  /** Holds the upcard alone until the round is settled. */
  readonly dealer = new Hand();
  private holeCard: Card = 0;
  private seatIndex = 0;
  private handIndex = 0;

  /** Deals at once. `bets` are in seat order. */
  constructor(
    readonly rules: Rules,
    private source: CardSource,
    bets: readonly Bet[],
    private readonly listener?: Listener,
  ) {
    this.seats = bets.map((bet) => new Seat(bet));
    this.deal();
  }

  /** Becomes the next round, with the same bets, which spares the simulator making new objects. */
  dealAgain(source: CardSource): void {
    this.source = source;
    for (const seat of this.seats) seat.restake();
    this.dealer.clear();
    this.handIndex = 0;
    this.begin('surrender');
    this.deal();
  }

  get upcard(): Card {
    return this.dealer.cards[0];
  }

  /** The seat that has the turn, until the round is settled. */
  get seat(): Seat {
    return this.seats[this.seatIndex];
  }

  /** The hand that has the turn, until the round is settled. */
  get hand(): PlayerHand {
    return this.seat.hands[this.handIndex];
  }

  /** Whether the rules allow an action now, funds aside. */
  allows(action: Action): boolean {
    return this.whyNot(action) === null;
  }

  offers(): Offer[] {
    return ACTIONS.filter((action) => this.allows(action)).map((action) => ({
      action,
      cost: this.cost(action),
    }));
  }

  legalActions(balance = Infinity): Action[] {
    return affordable(this.offers(), balance);
  }

  /** Takes the action and returns null, or changes nothing and says why not. */
  act(
    action: Action,
    { balance = Infinity, amount, automatic = false }: ActOptions = NO_OPTIONS,
  ): Refusal | null {
    const reason = this.whyNot(action);
    if (reason !== null) return { cause: 'rules', reason };

    let stake = this.cost(action);
    if (action === 'insurance') {
      const most = this.seat.bet / 2;
      stake = amount ?? Math.max(stake, Math.min(most, balance));
      if (!Number.isInteger(stake) || stake < 1 || stake > most) {
        return { cause: 'amount', reason: `insurance is from 1 to ${most}, half the bet` };
      }
    }
    if (stake > balance) return { cause: 'funds', reason: `it takes ${stake} and the balance is ${balance}` };

    this.listener?.({
      type: 'action',
      seat: this.seat.number,
      hand: this.hand.id,
      action,
      amount: stake,
      ...(action === 'split' && { newHand: this.seat.hands.length }),
      automatic,
    });
    this.apply(action, stake);
    if (this.phase !== 'playing') this.seatIndex++;
    this.advance();
    return null;
  }

  private deal(): void {
    for (const seat of this.seats) seat.firstCard = this.dealTo(seat, seat.hands[0]);
    this.dealToDealer();
    for (const seat of this.seats) seat.secondCard = this.dealTo(seat, seat.hands[0]);
    this.holeCard = this.source.draw();
    this.listener?.({ type: 'hole-card-dealt' });
    this.advance();
  }

  private whyNot(action: Action): string | null {
    if (this.phase === 'settled') return 'the round is settled';
    return whyIllegal(this.rules, this.phase, this.seat, this.hand, action);
  }

  private cost(action: Action): number {
    if (action === 'double' || action === 'split') return this.hand.bet;
    return action === 'insurance' ? 1 : 0;
  }

  private apply(action: Action, stake: number): void {
    const { seat, hand } = this;
    switch (action) {
      case 'hit':
        this.dealTo(seat, hand);
        break;
      case 'stand':
        hand.ended = true;
        break;
      case 'double':
        hand.bet += stake;
        this.dealTo(seat, hand);
        hand.ended = true;
        break;
      case 'split':
        seat.split(this.handIndex);
        break;
      case 'surrender':
        hand.surrendered = true;
        hand.ended = true;
        break;
      case 'insurance':
        seat.insurance = stake;
        break;
      case 'even-money':
        hand.tookEvenMoney = true;
        break;
      case 'decline-surrender':
      case 'decline-insurance':
        break;
    }
  }

  /** Runs on to the next decision, or to settlement. */
  private advance(): void {
    if (this.phase === 'surrender') {
      if (this.findSeatToSurrender()) return;
      this.begin('insurance');
    }
    if (this.phase === 'insurance') {
      if (this.findSeatToInsure()) return;
      if (this.peekFindsBlackjack()) return this.settle();
      this.begin('playing');
    }
    if (!this.findHandToPlay()) this.settle();
  }

  private begin(phase: DecisionPhase): void {
    this.phase = phase;
    this.seatIndex = 0;
  }

  private get dealerPeeks(): boolean {
    const value = valueOf(this.upcard);
    return (value === ACE || value === TEN) && this.rules.holeCard === 'peek';
  }

  private findSeatToSurrender(): boolean {
    if (this.rules.surrender !== 'early' || !this.dealerPeeks) return false;
    for (; this.seatIndex < this.seats.length; this.seatIndex++) {
      if (!this.hand.isBlackjack) return true;
    }
    return false;
  }

  private findSeatToInsure(): boolean {
    if (valueOf(this.upcard) !== ACE) return false;
    for (; this.seatIndex < this.seats.length; this.seatIndex++) {
      const { surrendered, isBlackjack } = this.hand;
      if (!surrendered && (this.rules.insurance || (isBlackjack && offersEvenMoney(this.rules)))) return true;
    }
    return false;
  }

  private peekFindsBlackjack(): boolean {
    if (!this.dealerPeeks) return false;
    this.listener?.({ type: 'dealer-peeked' });
    return valueOf(this.upcard) + valueOf(this.holeCard) === ACE + TEN;
  }

  private findHandToPlay(): boolean {
    for (; this.seatIndex < this.seats.length; this.seatIndex++, this.handIndex = 0) {
      const { seat, rules } = this;
      for (; this.handIndex < seat.hands.length; this.handIndex++) {
        const hand = seat.hands[this.handIndex];
        if (hand.cards.length === 1) this.dealTo(seat, hand);
        if (hand.ended || hand.total >= 21) continue;
        if (whyNotDraw(rules, hand) === null || whyNotSplit(rules, seat, hand) === null) return true;
      }
    }
    return false;
  }

  private settle(): void {
    const { rules, dealer, listener } = this;
    this.phase = 'settled';
    dealer.add(this.holeCard);
    listener?.({ type: 'hole-card-revealed', card: cardName(this.holeCard) });
    if (this.anyHandNeedsComparing()) {
      while (dealerDraws(rules, dealer.total, dealer.soft)) this.dealToDealer();
    }
    for (const seat of this.seats) {
      settleSeat(rules, seat, dealer);
      if (listener) for (const event of payoutEvents(seat)) listener(event);
    }
  }

  private anyHandNeedsComparing(): boolean {
    for (const { hands } of this.seats) for (const hand of hands) if (hand.needsComparing) return true;
    return false;
  }

  private dealTo(seat: Seat, hand: PlayerHand): Card {
    const card = this.source.draw();
    hand.add(card);
    this.listener?.({ type: 'card', seat: seat.number, hand: hand.id, card: cardName(card) });
    return card;
  }

  private dealToDealer(): void {
    const card = this.source.draw();
    this.dealer.add(card);
    this.listener?.({ type: 'dealer-card', card: cardName(card) });
  }
}
