import type { ActionEvent, Outcome, PayoutEvent, SideBetType } from 'blackjack-service/client';
import type { RoundEvent, Scene } from '../felt/scene.js';
import { locale, t } from './language.js';
import type { Money } from './money.js';
import { ACTIONS, bonusName, causeName, lineText, resultName, stakeName, suitName } from './names.js';

/** With its article, as the object of a verb. */
function theCard([rank, suit]: string): string {
  return t('story.theCard', { rank, suit: suitName(suit) });
}

function betText(event: Extract<RoundEvent, { type: 'bet' }>, money: Money): string {
  const bet = { seat: event.seat, amount: money.text(event.amount), twoHands: Boolean(event.hands) };
  const sideBets = Object.entries(event.sideBets).map(([type, amount]) =>
    t('story.sideBet', { amount: money.text(amount), name: stakeName(type as SideBetType) }),
  );
  if (sideBets.length === 0) return t('story.bet', bet);
  return t('story.betWithSideBets', { ...bet, sideBets: new Intl.ListFormat(locale()).format(sideBets) });
}

function actionText(event: ActionEvent, money: Money): string {
  const { seat, action, amount, freeBet = 0, automatic = false, automaticBecause } = event;
  if (!ACTIONS.includes(action)) return '';
  const deed = t(`story.${action}`, {
    seat,
    automatic,
    free: !amount,
    amount: money.text(amount || freeBet),
  });
  return automaticBecause ? t('story.because', { deed, cause: causeName(automaticBecause) }) : deed;
}

function resultParts(event: PayoutEvent, scene: Scene | null): string[] {
  const { seat, hand, outcome, amount, bonus } = event;
  if (event.for !== 'hand') return [stakeName(event.for), lineText(outcome)];
  const bet = scene?.seats.get(seat)?.hands.find(({ id }) => id === hand)?.amount ?? 0;
  return [resultName(outcome as Outcome, bet, amount), ...(bonus ? [bonusName(bonus)] : [])];
}

/**
 * An event in a sentence. A type from a newer service gets none.
 * The scene, of that event or a later one, tells what a paid hand had staked.
 */
export function narrate(event: RoundEvent, money: Money, scene: Scene | null): string {
  switch (event.type) {
    case 'bet':
      return betText(event, money);
    case 'card':
      return t('story.card', { seat: event.seat, card: theCard(event.card) });
    case 'dealer-card':
      return t('story.dealerCard', { card: theCard(event.card) });
    case 'hole-card-dealt':
      return t('story.holeCardDealt');
    case 'dealer-peeked':
      return t('story.dealerPeeked');
    case 'hole-card-revealed':
      return t('story.holeCardRevealed', { card: theCard(event.card) });
    case 'action':
      return actionText(event, money);
    case 'payout':
      return t('story.payout', {
        seat: event.seat,
        result: resultParts(event, scene).join(', '),
        paid: event.amount > 0,
        amount: money.text(event.amount),
      });
    default:
      return '';
  }
}
