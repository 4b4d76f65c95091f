import type { Outcome, PayoutEvent, Round } from 'blackjack-service/client';

export type RoundEvent = Round['events'][number];

export interface Stake {
  amount: number;
  result?: { outcome: string; net: number };
}

export interface SceneHand extends Stake {
  id: number;
  cards: string[];
  result?: { outcome: Outcome; net: number };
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

function applyToSeat({ hands, extras }: SceneSeat, event: Extract<RoundEvent, { hand: unknown }>): void {
  const index = hands.findIndex(({ id }) => id === event.hand);
  const hand = hands[index];
  if (event.type === 'card') hand.cards.push(event.card);
  else if (event.type === 'payout') {
    const stake = event.for === 'hand' ? hand : extras.get(event.for);
    if (stake) stake.result = { outcome: event.outcome, net: event.amount - stake.amount };
  } else if (event.action === 'double') hand.amount += event.amount;
  else if (event.action === 'insurance') extras.set('insurance', { amount: event.amount });
  else if (event.newHand !== undefined)
    hands.splice(index + 1, 0, { id: event.newHand, amount: event.amount, cards: hand.cards.splice(1) });
}

/** The table after these events. Live play and the replayer both draw from it, a step at a time. */
export function sceneAfter(events: RoundEvent[]): Scene {
  const scene: Scene = { dealer: [], holeCardDown: false, seats: new Map() };
  for (const event of events) {
    switch (event.type) {
      case 'bet': {
        const sideBets = Object.entries(event.sideBets).map(([type, amount]) => [type, { amount }] as const);
        scene.seats.set(event.seat, {
          hands: [{ id: 0, amount: event.amount, cards: [] }],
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
