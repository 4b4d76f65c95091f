import { difference } from '../audit/difference.js';
import { parseCard } from '../engine/card.js';
import type { GameEvent } from '../engine/events.js';
import { paytablesOf } from '../engine/paytables.js';
import type { RoundRecord } from '../engine/record.js';
import { replay } from '../engine/replay.js';
import type { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';
import type { SeededWords } from '../engine/seeded-words.js';
import { type Shoe, shoeAt, StackedCards } from '../engine/shoe.js';
import type { Session } from './session.js';

/** The engine, brought to where a stored round stands. */
export interface LiveRound {
  game: Round;
  shoe: Shoe<SeededWords>;
  /** As the earlier rounds left it, if they drew from it. */
  shoeBefore: Shoe<SeededWords> | undefined;
  /** What the engine reports beyond the stored events. */
  newEvents: GameEvent[];
}

/** Deals the round again from its seed and its decisions. One that is still taking bets gets its first cards. */
export function resume(session: Session, round: RoundRecord, rules: Rules): LiveRound {
  const { clientSeed, firstCard } = round.shoe;
  const dealAgain = (): Shoe<SeededWords> => shoeAt(rules, session.shoe.serverSeed, clientSeed, firstCard);
  const shoeBefore = session.shoeInHand ?? (firstCard > 0 ? dealAgain() : undefined);
  const shoe = shoeBefore?.forNextRound() ?? dealAgain();
  const source = round.stacked ? new StackedCards(session.stackedCards.map(parseCard), shoe) : shoe;
  const events: GameEvent[] = [];
  const game = replay(rules, source, round.events, (event) => events.push(event), paytablesOf(round));

  const stored = round.events.filter(({ type }) => type !== 'bet');
  // The difference itself stays out of the message, since it may name a card that is still to come.
  if (round.phase !== 'betting' && difference('events', events.splice(0), stored))
    throw new Error(`dealing round ${round.id} again did not give its stored events`);
  return { game, shoe, shoeBefore, newEvents: events };
}
