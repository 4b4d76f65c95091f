import type { Round, Rules, Session } from 'blackjack-service/client';
import { parseCard } from '../../../src/core/engine/card.js';
import { handOf } from '../../../src/core/engine/hand.js';
import { locale, t } from '../words/language.js';
import type { Money } from '../words/money.js';
import { totalText } from '../words/names.js';
import { dealerFate } from '../words/variants.js';
import { isIn, nameAt, netOf, ownSeats } from './seats.js';
import { shortfallText } from './shortfall.js';
import type { Play } from './use-play.js';

const sentences = (...parts: (string | false | null)[]): string => parts.filter(Boolean).join(' ');
const listed = (items: string[]): string => new Intl.ListFormat(locale()).format(items);
const makesTwentyOne = (cards: string[]): boolean => handOf(cards.map(parseCard)).total === 21;

function resultText(rules: Rules, round: Round, playerId: string | undefined, money: Money): string {
  const fate = dealerFate(rules, round.dealer.cards);
  const net = netOf(round, playerId);
  const own =
    net === 0
      ? t('table.breakEven')
      : t(net > 0 ? 'table.win' : 'table.lose', { amount: money.text(Math.abs(net)) });
  return sentences(
    fate && t(`table.dealer-${fate}`, { total: round.dealer.total }),
    isIn(round, playerId) ? own : t('table.roundOver'),
  );
}

function switchQuestion(hands: string[][]): string {
  const [left, right] = hands;
  const switched = [
    [left[0], right[1]],
    [right[0], left[1]],
  ];
  const blackjacks = hands.filter(makesTwentyOne).length;
  return sentences(
    t('table.askSwitch', { totals: listed(switched.map((cards) => totalText(cards))) }),
    blackjacks > 0 && t('table.switchLosesBlackjack', { count: blackjacks }),
    switched.some(makesTwentyOne) && t('table.switchedTwentyOne'),
  );
}

function insuranceQuestion(session: Session, hands: number, money: Money): string {
  const { legalActions, costs } = session;
  const why = shortfallText(session, money);
  if (!costs.insurance) return sentences(why, legalActions.includes('even-money') && t('table.askEvenMoney'));
  if (!why) return t('table.askInsurance', { hands });
  return sentences(why, t('table.askLessInsurance', { amount: money.text(costs.insurance) }));
}

/** The question of a phase that comes before play. */
function questionText(session: Session, { phase }: Round, hands: string[][], money: Money): string | null {
  if (phase === 'surrender') return t('table.askSurrender');
  if (phase === 'insurance') return insuranceQuestion(session, hands.length, money);
  return phase === 'switch' ? switchQuestion(hands) : null;
}

function turnText(session: Session, round: Round, money: Money): string {
  const { phase, turn, seats, dealer } = round;
  const seat = turn!.seat;
  if (session.legalActions.length === 0) {
    const name = nameAt(session, seat);
    return name ? t('table.waitingFor', { name }) : t('table.waitingForSeat', { seat });
  }
  const hands = (seats.find((staked) => staked.seat === seat)?.hands ?? [])
    .filter(({ id }) => phase !== 'playing' || id === turn?.hand)
    .map(({ cards }) => cards);
  const totals = hands.map((cards) =>
    phase === 'switch' && makesTwentyOne(cards) ? t('table.blackjack') : totalText(cards),
  );
  const against =
    dealer.cards.length === 1 && dealer.total === 11 ? t('table.anAce') : totalText(dealer.cards);
  return sentences(
    t('table.yourTurn', { onSeat: seats.length > 1, seat, totals: listed(totals), against }),
    questionText(session, round, hands, money),
  );
}

function closingText({ closedBecause, roundsLeft }: Session): string {
  if (closedBecause === 'tournament-end') return t('table.tournamentEnded');
  if (closedBecause !== 'played-out') return t('table.gameEnded');
  return t(roundsLeft ? 'table.tournamentChipsGone' : 'table.tournamentPlayed');
}

function bettingText({ table, session, playerId, mayBet, hindrance, slip }: Play): string {
  if (session.status === 'closed') return closingText(session);
  if (hindrance) return hindrance;
  if (mayBet && session.shared)
    return sentences(t('table.placeBets'), slip.wagers.length > 0 && t('table.pressBet'));
  if (mayBet) return t(session.round ? 'table.placeBets' : 'table.firstBet');
  if (!playerId || ownSeats(session, playerId).length > 0) return t('table.waitingForBets');
  return t(session.seats?.length === table.seats ? 'table.seatsFull' : 'table.takeSeat');
}

/** What is happening, or what the player should do, in a line. */
export function promptFor(play: Play, money: Money): string {
  const { table, session, dealing, playerId, mayBet, isPaid } = play;
  const { round, caughtUp } = dealing;
  if (!round || round.phase === 'betting') return bettingText(play);
  if (!isPaid) return caughtUp ? turnText(session, round, money) : t('table.dealing');
  return sentences(
    resultText(table.rules, round, playerId, money),
    (caughtUp || mayBet) && bettingText(play),
  );
}
