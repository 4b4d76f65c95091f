import { advise } from '../analysis/advice.js';
import { situationOf } from '../analysis/situation.js';
import type { Action } from '../engine/legality.js';
import type { RoundRecord } from '../engine/record.js';
import type { Round } from '../engine/round.js';
import { seenCards } from './seen-cards.js';
import type { Session } from './session.js';

/** The best of the actions that stake nothing, by the cards on view: nobody is made to stand on 8. */
export function bestFreeAction(game: Round, session: Session): Action {
  const seen = seenCards(session.shoe, session.round as RoundRecord, game.rules);
  return advise(situationOf(game, game.legalActions(0), 0, seen)).best;
}
