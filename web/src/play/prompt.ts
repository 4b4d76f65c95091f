import type { Round, Session } from 'blackjack-service/client';
import { totalText } from '../words/names.js';
import { chips } from '../words/numbers.js';
import type { Dealing } from './use-dealing.js';

function resultText({ seats }: Round, playerId: string | undefined): string {
  const own = seats.filter((seat) => seat.playerId === playerId);
  if (own.length === 0) return 'The round is over.';
  const net = own.reduce((total, seat) => total + (seat.net ?? 0), 0);
  return net === 0 ? 'You break even.' : `You ${net > 0 ? 'win' : 'lose'} ${chips(Math.abs(net))}.`;
}

function turnText({ legalActions, seats: taken }: Session, { phase, turn, seats, dealer }: Round): string {
  if (legalActions.length === 0)
    return `Waiting for ${taken?.find(({ seat }) => seat === turn?.seat)?.name ?? `seat ${turn?.seat}`}.`;
  const hand = seats.find(({ seat }) => seat === turn?.seat)?.hands.find(({ id }) => id === turn?.hand);
  const upcard = dealer.total === 11 ? 'an ace' : dealer.total;
  const where = seats.length > 1 ? ` on seat ${turn?.seat}` : '';
  const situation = `Your turn${where}: ${totalText(hand?.cards ?? [])} against ${upcard}.`;
  if (phase === 'surrender') return `${situation} Give up half your bet before the dealer peeks?`;
  if (phase !== 'insurance') return situation;
  return `${situation} ${legalActions.includes('insurance') ? 'Insure for half your bet?' : 'Take even money?'}`;
}

function bettingText(session: Session, playerId: string | undefined, mayBet: boolean): string {
  if (session.status === 'closed') return 'This game has ended.';
  if (mayBet) return session.round ? 'Place your bets.' : 'Pick a chip, press a circle to bet it, then deal.';
  const seated = session.seats?.some((seat) => seat.playerId === playerId);
  return playerId && !seated ? 'Take a free seat to play.' : 'Waiting for bets.';
}

/** What is happening, or what the player should do, in a line. */
export function promptFor(
  session: Session,
  dealing: Dealing,
  playerId: string | undefined,
  mayBet: boolean,
): string {
  const { round, shown, caughtUp } = dealing;
  const allShown = shown.length === round?.events.length;
  const betting = bettingText(session, playerId, mayBet);
  if (round?.phase === 'settled' && allShown)
    return caughtUp || mayBet ? `${resultText(round, playerId)} ${betting}` : resultText(round, playerId);
  if (!round || round.phase === 'betting') return betting;
  return caughtUp ? turnText(session, round) : 'Dealing…';
}
