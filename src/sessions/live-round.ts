import { parseCard } from '../engine/card.js';
import type { GameEvent } from '../engine/events.js';
import type { RoundRecord } from '../engine/record.js';
import { replay } from '../engine/replay.js';
import type { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';
import { type Shoe, shoeAt, StackedCards } from '../engine/shoe.js';
import type { Session } from './session.js';

/** The engine, brought to where a stored round stands. */
export interface LiveRound {
  game: Round;
  shoe: Shoe;
  /** All that the engine has reported: what is stored after the bets, then anything new. */
  events: GameEvent[];
}

/** No process keeps a round in memory: each command deals it again from the seed. */
export function resume(session: Session, round: RoundRecord, rules: Rules): LiveRound {
  const shoe = shoeAt(rules.decks, session.shoe.serverSeed, round.shoe.clientSeed, round.shoe.firstCard);
  const source = round.stacked ? new StackedCards(session.stackedCards.map(parseCard), shoe) : shoe;
  const events: GameEvent[] = [];
  return { game: replay(rules, source, round.events, (event) => events.push(event)), shoe, events };
}
