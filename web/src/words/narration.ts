import type { Action, Outcome, Round } from 'blackjack-service/client';
import { BONUS_NAMES, cardText, CAUSE_NAMES, lineText, OUTCOME_NAMES, STAKE_NAMES } from './names.js';
import { chips } from './numbers.js';

const DEEDS: Record<Action, string> = {
  hit: 'hits',
  stand: 'stands',
  double: 'doubles',
  split: 'splits',
  surrender: 'surrenders',
  'decline-surrender': 'plays on',
  insurance: 'takes insurance',
  'even-money': 'takes even money',
  'decline-insurance': 'declines insurance',
  rescue: 'rescues the double',
  switch: 'switches the second cards',
  'decline-switch': 'keeps the cards',
};

/** An event in a sentence. A type from a newer service gets none. */
export function narrate(event: Round['events'][number]): string {
  switch (event.type) {
    case 'bet': {
      const sideBets = Object.entries(event.sideBets).map(
        ([type, amount]) => `, and ${chips(amount)} on ${STAKE_NAMES[type as keyof typeof event.sideBets]}`,
      );
      return `Seat ${event.seat} bets ${chips(event.amount)}${event.hands ? ' on each of two hands' : ''}${sideBets.join('')}.`;
    }
    case 'card':
      return `Seat ${event.seat} gets the ${cardText(event.card)}.`;
    case 'dealer-card':
      return `Dealer gets the ${cardText(event.card)}.`;
    case 'hole-card-dealt':
      return 'Dealer takes a card face down.';
    case 'dealer-peeked':
      return 'Dealer checks for blackjack.';
    case 'hole-card-revealed':
      return `Dealer turns up the ${cardText(event.card)}.`;
    case 'action': {
      const free = event.freeBet ? ` with a free bet of ${chips(event.freeBet)}` : '';
      const stake = event.amount > 0 ? ` for ${chips(event.amount)}` : free;
      const why = event.automaticBecause ? ` ${CAUSE_NAMES[event.automaticBecause]}.` : '';
      return `Seat ${event.seat} ${DEEDS[event.action]}${stake}${event.automatic ? ' automatically' : ''}.${why}`;
    }
    case 'payout': {
      const result =
        event.for === 'hand'
          ? OUTCOME_NAMES[event.outcome as Outcome] + (event.bonus ? `, ${BONUS_NAMES[event.bonus]}` : '')
          : `${STAKE_NAMES[event.for]}, ${lineText(event.outcome)}`;
      return `Seat ${event.seat}: ${result}, ${event.amount > 0 ? chips(event.amount) : 'nothing'} back.`;
    }
    default:
      return '';
  }
}
