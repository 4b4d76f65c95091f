import type { ActionEvent, Bonus, Outcome, PayoutEvent, Round } from 'blackjack-service/client';

export type RoundEvent = Round['events'][number];

export interface Stake {
  amount: number;
  result?: { outcome: string; net: number; bonus?: Bonus };
}

export interface SceneHand extends Stake {
  id: number;
  cards: string[];
  /** The house's chips on the hand. */
  freeBet: number;
  doubles: number;
  switched: boolean;
  result?: { outcome: Outcome; net: number; bonus?: Bonus };
}

export interface SceneSeat {
  hands: SceneHand[];
  /** Side bets and insurance. */
  extras: Map<Exclude<PayoutEvent['for'], 'hand'>, Stake>;
}

/** What lies on the felt. */
export interface Scene {
  dealer: string[];
  holeCardDown: boolean;
  seats: Map<number, SceneSeat>;
}

function newHand(id: number, amount: number, freeBet = 0, cards: string[] = []): SceneHand {
  return { id, amount, freeBet, cards, doubles: 0, switched: false };
}

function applyAction({ hands, extras }: SceneSeat, hand: SceneHand, event: ActionEvent): void {
  const { action, amount, freeBet = 0 } = event;
  if (action === 'insurance') extras.set('insurance', { amount });
  else if (action === 'double') {
    hand.amount += amount;
    hand.freeBet += freeBet;
    hand.doubles++;
  } else if (action === 'switch') {
    const [left, right] = hands;
    [left.cards[1], right.cards[1]] = [right.cards[1], left.cards[1]];
    left.switched = right.switched = true;
  } else if (event.newHand !== undefined) {
    hand.switched = false;
    hands.splice(hands.indexOf(hand) + 1, 0, newHand(event.newHand, amount, freeBet, hand.cards.splice(1)));
  }
}

function applyToSeat(seat: SceneSeat, event: Extract<RoundEvent, { hand: unknown }>): void {
  const hand = seat.hands.find(({ id }) => id === event.hand)!;
  if (event.type === 'card') hand.cards.push(event.card);
  else if (event.type === 'action') applyAction(seat, hand, event);
  else {
    const { outcome, amount, bonus } = event;
    const stake: Stake | undefined = event.for === 'hand' ? hand : seat.extras.get(event.for);
    if (stake) stake.result = { outcome, bonus, net: amount - stake.amount };
  }
}

/** The table after these events. Live play and the replayer both draw from it, a step at a time. */
export function sceneAfter(events: RoundEvent[]): Scene {
  const scene: Scene = { dealer: [], holeCardDown: false, seats: new Map() };
  for (const event of events) {
    switch (event.type) {
      case 'bet': {
        const sideBets = Object.entries(event.sideBets).map(([type, amount]) => [type, { amount }] as const);
        scene.seats.set(event.seat, {
          hands: Array.from({ length: event.hands === 2 ? 2 : 1 }, (_, id) => newHand(id, event.amount)),
          extras: new Map(sideBets) as SceneSeat['extras'],
        });
        break;
      }
      case 'hole-card-dealt':
        scene.holeCardDown = true;
        break;
      case 'hole-card-revealed':
      case 'dealer-card':
        scene.holeCardDown = false;
        scene.dealer.push(event.card);
        break;
      case 'card':
      case 'action':
      case 'payout': {
        const seat = scene.seats.get(event.seat);
        if (seat) applyToSeat(seat, event);
      }
    }
  }
  return scene;
}

export function stakedOn({ hands, extras }: SceneSeat): number {
  return [...hands, ...extras.values()].reduce((total, { amount }) => total + amount, 0);
}
