import type { CommonMistake } from 'blackjack-service/client';
import { locale, t } from '../words/language.js';
import { actionName } from '../words/names.js';

/** From the service's `hard 16`, `pair 1`, `any`, or in Switch `hard 15 and hard 16`. */
function handsText(hands: string): string {
  const names = hands.split(' and ').map((hand) => {
    const [kind, value] = hand.split(' ');
    return t('skill.hand', { kind, value });
  });
  return new Intl.ListFormat(locale()).format(names);
}

export function situationText({ hand, upcard, dealerHand, freeHand }: CommonMistake): string {
  return t('skill.situation', {
    hand: handsText(hand),
    dealer: dealerHand ? handsText(dealerHand) : t('skill.upcard', { upcard }),
    free: freeHand === true,
  });
}

export function choiceText({ action, best }: CommonMistake): string {
  if (action === best) return t('skill.underinsured');
  return t('skill.choice', { action: actionName(action), best: actionName(best) });
}
