import { parseCard } from '../engine/card.js';
import {
  type ActionEvent,
  type BetEvent,
  type GameEvent,
  mainStake,
  type PayoutEvent,
} from '../engine/events.js';
import { handOf } from '../engine/hand.js';
import {
  type CardsRecord,
  type HandRecord,
  playerAt,
  type RoundRecord,
  type SeatRecord,
} from '../engine/record.js';
import { listSideBets } from '../engine/seat.js';

function newHand(id: number, bet: number, freeBet: number | undefined, cards: string[]): HandRecord {
  const hand: HandRecord = { id, cards, total: 0, soft: false, bet, outcome: null, payout: null };
  if (freeBet !== undefined) hand.freeBet = freeBet;
  return hand;
}

function newSeat(event: BetEvent, playerId: string): SeatRecord {
  const { seat, amount: bet, sideBets: stakes, freeBet } = event;
  const sideBets = listSideBets(stakes).map(({ type, amount }) => ({
    type,
    amount,
    outcome: null,
    payout: null,
  }));
  const wagered = sideBets.reduce((total, { amount }) => total + amount, mainStake(event));
  const hands = [newHand(0, bet, freeBet, [])];
  if (event.hands === 2) hands.push(newHand(1, bet, freeBet, []));
  return { seat, playerId, bet, insurance: 0, sideBets, wagered, payout: null, net: null, hands };
}

function found<Part>(part: Part | undefined): Part {
  if (part === undefined) throw new RangeError('an event names a seat, hand or side bet that is not there');
  return part;
}

const handAt = ({ hands }: SeatRecord, id: number | null): HandRecord =>
  found(hands.find((hand) => hand.id === id));

function act(seat: SeatRecord, event: ActionEvent): void {
  const hand = handAt(seat, event.hand);
  seat.wagered += event.amount;
  if (event.action === 'insurance') seat.insurance = event.amount;
  if (event.action === 'double') {
    hand.bet += event.amount;
    if (event.freeBet) hand.freeBet = (hand.freeBet ?? 0) + event.freeBet;
  }
  if (event.action === 'switch') {
    const other = handAt(seat, 1);
    [hand.cards[1], other.cards[1]] = [other.cards[1], hand.cards[1]];
  }
  if (event.newHand !== undefined) {
    const freeBet = event.freeBet ?? (hand.freeBet === undefined ? undefined : 0);
    const added = newHand(event.newHand, event.amount, freeBet, hand.cards.splice(1));
    seat.hands.splice(seat.hands.indexOf(hand) + 1, 0, added);
  }
}

function pay(seat: SeatRecord, event: PayoutEvent): void {
  seat.payout = (seat.payout ?? 0) + event.amount;
  seat.net = seat.payout - seat.wagered;
  if (event.for === 'insurance') return;
  const paid =
    event.for === 'hand'
      ? handAt(seat, event.hand)
      : found(seat.sideBets.find(({ type }) => type === event.for));
  paid.outcome = event.outcome;
  paid.payout = event.amount;
  if (event.bonus) handAt(seat, event.hand).bonus = event.bonus;
}

function addUp(hand: CardsRecord): void {
  ({ total: hand.total, soft: hand.soft } = handOf(hand.cards.map(parseCard)));
}

/**
 * Where the events leave the cards and chips. It applies no rule and decides nothing, so a later engine cannot
 * change a stored round. `playerIds` has one player for each bet.
 */
export function layOut(
  events: readonly GameEvent[],
  playerIds: readonly string[],
): Pick<RoundRecord, 'dealer' | 'seats'> {
  const dealer: CardsRecord = { cards: [], total: 0, soft: false };
  const seats: SeatRecord[] = [];
  const seatAt = (number: number): SeatRecord => found(seats.find(({ seat }) => seat === number));
  for (const event of events) {
    if (event.type === 'bet') seats.push(newSeat(event, found(playerIds[seats.length])));
    else if (event.type === 'card') handAt(seatAt(event.seat), event.hand).cards.push(event.card);
    else if (event.type === 'action') act(seatAt(event.seat), event);
    else if (event.type === 'payout') pay(seatAt(event.seat), event);
    else if ('card' in event) dealer.cards.push(event.card);
  }
  addUp(dealer);
  for (const { hands } of seats) hands.forEach(addUp);
  return { dealer, seats: seats.sort((a, b) => a.seat - b.seat) };
}

/** Who placed each bet, in the order of the events. */
export function bettorsOf(round: Pick<RoundRecord, 'events' | 'seats'>): string[] {
  return round.events.filter((event) => event.type === 'bet').map(({ seat }) => playerAt(round, seat));
}
