import { ACE, type Card, cardName, TEN, valueOf } from './card.js';
import { type Listener, payoutEvents } from './events.js';
import { Hand, type PlayerHand } from './hand.js';
import { type Action, ACTIONS, type DecisionPhase, hasChoice, whyIllegal } from './legality.js';
import { dealerDraws, offersEvenMoney, type Rules } from './rules.js';
import { type Bet, Seat } from './seat.js';
import { settleSeat, waitsForDealer } from './settlement.js';
import type { CardSource } from './shoe.js';
import { PAYTABLES, type Paytables } from './side-bets.js';
import { variantOf } from './variants/index.js';
import type { Variant } from './variants/variant.js';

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

const matchesBet = (action: Action): action is 'double' | 'split' =>
  action === 'double' || action === 'split';

/**
 * One round, from the deal to settlement: a function of its rules, cards, bets and decisions.
 * The loops that every round runs go by index, here and in `Seat`, which speeds the simulator by a tenth.
 */
export class Round {
  phase: DecisionPhase | 'settled' = 'surrender';
  readonly seats: Seat[];
  /** Holds only the cards that are face up. */
  readonly dealer = new Hand();
  /** The seat and the hand that have the turn, until the round is settled. */
  seat!: Seat;
  hand!: PlayerHand;
  private readonly variant: Variant;
  private holeCard: Card = 0;
  private seatIndex = 0;
  private handIndex = 0;
  /** Whether any hand that has been played waits for the dealer. */
  private dealerMustPlay = false;

  /** Deals at once. `bets` are in seat order. */
  constructor(
    readonly rules: Rules,
    private source: CardSource,
    bets: readonly Bet[],
    private readonly listener?: Listener,
    private readonly paytables: Paytables = PAYTABLES,
  ) {
    this.variant = variantOf(rules);
    this.seats = bets.map((bet) => new Seat(bet, this.variant.startingHands));
    this.deal();
  }

  /** Becomes the next round, with the same bets, which spares the simulator making new objects. */
  dealAgain(source: CardSource): void {
    this.source = source;
    for (let index = 0; index < this.seats.length; index++) this.seats[index].restake();
    this.dealer.clear();
    this.handIndex = 0;
    this.dealerMustPlay = false;
    this.begin('surrender');
    this.deal();
  }

  get upcard(): Card {
    return this.dealer.first;
  }

  /** Whether the rules allow an action now, funds aside. */
  allows(action: Action): boolean {
    return this.whyNot(action) === null;
  }

  /** The least balance that pays for an action. */
  cost(action: Action): number {
    if (matchesBet(action)) return this.variant.isFree?.(action, this.hand) ? 0 : this.hand.atPlay;
    return action === 'insurance' ? 1 : 0;
  }

  offers(): Offer[] {
    return ACTIONS.filter((action) => this.allows(action)).map((action) => ({
      action,
      cost: this.cost(action),
    }));
  }

  legalActions(balance = Infinity): Action[] {
    return ACTIONS.filter((action) => this.allows(action) && this.cost(action) <= balance);
  }

  /** What the action would stake, or why it cannot be taken. */
  stakeOf(action: Action, balance: number, amount?: number): number | Refusal {
    const reason = this.whyNot(action);
    if (reason !== null) return { cause: 'rules', reason };

    let stake = this.cost(action);
    if (action === 'insurance') {
      const most = this.seat.maxInsurance;
      stake = amount ?? Math.max(stake, Math.min(most, balance));
      if (!Number.isInteger(stake) || stake < 1 || stake > most) {
        return { cause: 'amount', reason: `insurance is from 1 to ${most}, half the bet` };
      }
    }
    if (stake > balance) return { cause: 'funds', reason: `it takes ${stake} and the balance is ${balance}` };
    return stake;
  }

  /** Takes the action and returns null, or changes nothing and says why not. */
  act(
    action: Action,
    { balance = Infinity, amount, automatic = false }: ActOptions = NO_OPTIONS,
  ): Refusal | null {
    const stake = this.stakeOf(action, balance, amount);
    if (typeof stake !== 'number') return stake;

    const freeBet = matchesBet(action) ? this.hand.atPlay - stake : 0;
    this.listener?.({
      type: 'action',
      seat: this.seat.number,
      hand: this.hand.id,
      action,
      amount: stake,
      ...(freeBet > 0 && { freeBet }),
      ...(action === 'split' && { newHand: this.seat.hands.length }),
      automatic,
    });
    this.apply(action, stake, freeBet);
    if (this.phase !== 'playing') this.seatIndex++;
    this.advance();
    return null;
  }

  private deal(): void {
    this.dealToEachHand();
    this.dealToDealer();
    this.dealToEachHand();
    if (this.variant.dealerShowsBoth) this.dealToDealer();
    else this.dealHoleCard();
    this.advance();
  }

  private whyNot(action: Action): string | null {
    if (this.phase === 'settled') return 'the round is settled';
    return whyIllegal(this.rules, this.phase, this.seat, this.hand, action);
  }

  private apply(action: Action, stake: number, freeBet: number): void {
    const { seat, hand } = this;
    switch (action) {
      case 'hit':
        this.dealTo(seat, hand);
        break;
      case 'stand':
        hand.ended = true;
        break;
      case 'double':
        hand.stake(stake, freeBet);
        hand.doubles++;
        this.dealTo(seat, hand);
        break;
      case 'split':
        seat.split(this.handIndex).stake(stake, freeBet);
        break;
      case 'surrender':
        hand.surrendered = true;
        hand.ended = true;
        break;
      case 'rescue':
        hand.rescued = true;
        hand.ended = true;
        break;
      case 'switch':
        seat.switchCards();
        break;
      case 'insurance':
        seat.insurance = stake;
        break;
      case 'even-money':
        hand.tookEvenMoney = true;
        break;
      case 'decline-surrender':
      case 'decline-insurance':
      case 'decline-switch':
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
      this.begin(this.variant.offersSwitch ? 'switch' : 'playing');
    }
    if (this.phase === 'switch') {
      if (this.giveSeatTheTurn()) return;
      this.begin('playing');
    }
    if (!this.findHandToPlay()) this.settle();
  }

  private begin(phase: DecisionPhase): void {
    this.phase = phase;
    this.seatIndex = 0;
  }

  /** Before play, a seat decides with its first hand. False when no seat is left. */
  private giveSeatTheTurn(): boolean {
    if (this.seatIndex === this.seats.length) return false;
    this.seat = this.seats[this.seatIndex];
    this.hand = this.seat.hands[0];
    return true;
  }

  private get dealerPeeks(): boolean {
    const value = valueOf(this.upcard);
    return (value === ACE || value === TEN) && this.rules.holeCard === 'peek';
  }

  private findSeatToSurrender(): boolean {
    if (this.rules.surrender !== 'early' || !this.dealerPeeks) return false;
    for (; this.giveSeatTheTurn(); this.seatIndex++) {
      if (!this.hand.isBlackjack) return true;
    }
    return false;
  }

  private findSeatToInsure(): boolean {
    if (valueOf(this.upcard) !== ACE) return false;
    for (; this.giveSeatTheTurn(); this.seatIndex++) {
      const { surrendered, isBlackjack } = this.hand;
      if (!surrendered && (this.rules.insurance || (isBlackjack && offersEvenMoney(this.rules)))) return true;
    }
    return false;
  }

  private peekFindsBlackjack(): boolean {
    if (this.variant.dealerShowsBoth) return this.dealer.isBlackjack;
    if (!this.dealerPeeks) return false;
    this.listener?.({ type: 'dealer-peeked' });
    return valueOf(this.upcard) + valueOf(this.holeCard) === ACE + TEN;
  }

  private findHandToPlay(): boolean {
    for (; this.seatIndex < this.seats.length; this.seatIndex++, this.handIndex = 0) {
      const seat = this.seats[this.seatIndex];
      for (; this.handIndex < seat.hands.length; this.handIndex++) {
        const hand = seat.hands[this.handIndex];
        if (hand.cardCount === 1) this.dealTo(seat, hand);
        if (hasChoice(this.rules, seat, hand)) {
          this.seat = seat;
          this.hand = hand;
          return true;
        }
        this.dealerMustPlay ||= waitsForDealer(this.rules, hand);
      }
    }
    return false;
  }

  private settle(): void {
    const { rules, seats, dealer, listener, paytables } = this;
    this.phase = 'settled';
    if (!this.variant.dealerShowsBoth) this.revealHoleCard();
    if (this.dealerMustPlay) {
      while (dealerDraws(rules, dealer.total, dealer.soft)) this.dealToDealer();
    }
    for (let place = 0; place < seats.length; place++) settleSeat(rules, seats[place], dealer, paytables);
    if (listener) for (const event of seats.flatMap(payoutEvents)) listener(event);
  }

  private dealToEachHand(): void {
    for (let place = 0; place < this.seats.length; place++) {
      const seat = this.seats[place];
      for (let id = 0; id < seat.hands.length; id++) this.dealTo(seat, seat.hands[id]);
    }
  }

  private dealTo(seat: Seat, hand: PlayerHand): void {
    const card = this.source.draw();
    hand.add(card);
    this.listener?.({ type: 'card', seat: seat.number, hand: hand.id, card: cardName(card) });
  }

  private dealHoleCard(): void {
    this.holeCard = this.source.draw();
    this.listener?.({ type: 'hole-card-dealt' });
  }

  private revealHoleCard(): void {
    this.dealer.add(this.holeCard);
    this.listener?.({ type: 'hole-card-revealed', card: cardName(this.holeCard) });
  }

  private dealToDealer(): void {
    const card = this.source.draw();
    this.dealer.add(card);
    this.listener?.({ type: 'dealer-card', card: cardName(card) });
  }
}
