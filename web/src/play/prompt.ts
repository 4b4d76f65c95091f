import type { Round, Rules, Session } from 'blackjack-service/client';
import { totalText } from '../words/names.js';
import { chips } from '../words/numbers.js';
import { dealerFate } from '../words/variants.js';
import type { Dealing } from './use-dealing.js';

function dealerText(rules: Rules, { cards, total }: Round['dealer']): string {
  const fate = dealerFate(rules, cards);
  if (fate === 'bust') return `Dealer busts with ${total}. `;
  if (fate === 'push') return `Dealer ${total} pushes. `;
  return fate ? 'Dealer has blackjack. ' : '';
}

function resultText(rules: Rules, { seats, dealer }: Round, playerId: string | undefined): string {
  const own = seats.filter((seat) => seat.playerId === playerId);
  const net = own.reduce((total, seat) => total + (seat.net ?? 0), 0);
  const result = net === 0 ? 'You break even.' : `You ${net > 0 ? 'win' : 'lose'} ${chips(Math.abs(net))}.`;
  return dealerText(rules, dealer) + (own.length > 0 ? result : 'The round is over.');
}

/** The question of a phase that comes before play. */
function questionText({ legalActions }: Session, hands: string[][]): string {
  if (legalActions.includes('decline-surrender')) return ' Give up half your bet before the dealer peeks?';
  if (legalActions.includes('insurance')) return ` Insure for half your bet${hands.length > 1 ? 's' : ''}?`;
  if (legalActions.includes('even-money')) return ' Take even money?';
  if (!legalActions.includes('switch')) return '';
  const [left, right] = hands;
  return ` Switch to ${totalText([left[0], right[1]])} and ${totalText([right[0], left[1]])}?`;
}

function turnText(session: Session, { phase, turn, seats, dealer }: Round): string {
  if (session.legalActions.length === 0)
    return `Waiting for ${session.seats?.find(({ seat }) => seat === turn?.seat)?.name ?? `seat ${turn?.seat}`}.`;
  const hands = (seats.find(({ seat }) => seat === turn?.seat)?.hands ?? [])
    .filter(({ id }) => phase !== 'playing' || id === turn?.hand)
    .map(({ cards }) => cards);
  const against = dealer.cards.length === 1 && dealer.total === 11 ? 'an ace' : totalText(dealer.cards);
  const where = seats.length > 1 ? ` on seat ${turn?.seat}` : '';
  return `Your turn${where}: ${hands.map(totalText).join(' and ')} against ${against}.${questionText(session, hands)}`;
}

function closingText({ closedBecause, roundsLeft }: Session): string {
  if (closedBecause === 'tournament-end') return 'The tournament has ended, or was cancelled.';
  if (closedBecause !== 'played-out') return 'This game has ended.';
  return roundsLeft ? 'Too few tournament chips are left for a bet.' : 'All tournament rounds are played.';
}

function bettingText({ session, playerId, mayBet, hindrance }: Situation): string {
  if (session.status === 'closed') return closingText(session);
  if (hindrance) return hindrance;
  if (mayBet) return session.round ? 'Place your bets.' : 'Pick a chip, press a circle to bet it, then deal.';
  const seated = session.seats?.some((seat) => seat.playerId === playerId);
  return playerId && !seated ? 'Take a free seat to play.' : 'Waiting for bets.';
}

interface Situation {
  rules: Rules;
  session: Session;
  dealing: Dealing;
  playerId: string | undefined;
  mayBet: boolean;
  /** Why the player cannot bet, if it cannot. */
  hindrance?: string | null;
}

/** What is happening, or what the player should do, in a line. */
export function promptFor(situation: Situation): string {
  const { rules, session, dealing, playerId, mayBet } = situation;
  const { round, shown, caughtUp } = dealing;
  if (!round || round.phase === 'betting') return bettingText(situation);
  if (round.phase !== 'settled' || shown.length < round.events.length)
    return caughtUp ? turnText(session, round) : 'Dealing…';
  const result = resultText(rules, round, playerId);
  return caughtUp || mayBet ? `${result} ${bettingText(situation)}` : result;
}
