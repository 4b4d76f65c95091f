import type { Round, Session } from './schema.generated.js';
import { cardsOf } from './shuffle.js';

/** What a player knew of a round before betting on it, and later its cards. It is plain JSON. */
export interface Sighting {
  roundId: string;
  number: number;
  shoeNumber: number;
  serverSeedHash: string;
  firstCard: number;
  /** The player's part of the shuffle; null if it did not bet in the shoe's first round. */
  ownSeed: string | null;
  /** The shoe's whole client seed; null while other players can add to it. */
  clientSeed: string | null;
  stacked: boolean;
  /** Null until the round is settled. */
  cards: string[] | null;
}

type ShoeFacts = Pick<Sighting, 'shoeNumber' | 'serverSeedHash' | 'firstCard' | 'ownSeed' | 'clientSeed'>;

/** Where the next round must begin, by the cards that were seen rather than the service's count of them. */
function nextCard({ shoe }: Session, last: Round): number {
  if (last.phase !== 'settled') return last.shoe.firstCard;
  return last.stacked ? shoe.cardsDealt : last.shoe.firstCard + cardsOf(last).length;
}

/** What a bet with `seed` in this session is entitled to. The first sighting of a shoe binds the later ones. */
export function shoeBeforeBet(session: Session, seed: string, earlier: Sighting[]): ShoeFacts {
  const { shoe, round, shared } = session;
  const first = earlier.find(({ shoeNumber }) => shoeNumber === shoe.number);
  const sealed = { shoeNumber: shoe.number, serverSeedHash: (first ?? shoe).serverSeedHash };
  const last = round?.shoe.number === shoe.number ? round : null;
  if (!last || (last.phase === 'betting' && last.shoe.firstCard === 0))
    return { ...sealed, firstCard: 0, ownSeed: seed, clientSeed: shared ? null : seed };
  return {
    ...sealed,
    firstCard: nextCard(session, last),
    ownSeed: first?.ownSeed ?? null,
    clientSeed: first?.clientSeed ?? last.shoe.clientSeed,
  };
}

/** Why a round failed its check. */
export interface Failure {
  cause:
    | 'damaged'
    | 'other-shoe'
    | 'seed-left-out'
    | 'seed-changed'
    | 'other-first-card'
    | 'stacked'
    | 'seed-withheld'
    | 'other-seed'
    | 'other-card';
  fault: string;
}

export const failure = (cause: Failure['cause'], fault: string): Failure => ({ cause, fault });

/** How a settled round departs from what was seen before it, or null. */
export function departure(seen: Sighting, { shoe, stacked, damaged }: Round): Failure | null {
  if (damaged) return failure('damaged', 'Its stored record is damaged.');
  if (shoe.serverSeedHash !== seen.serverSeedHash)
    return failure('other-shoe', 'Its shoe is not the one sealed before the bet.');
  if (seen.ownSeed !== null && !shoe.clientSeed.split(',').includes(seen.ownSeed))
    return failure('seed-left-out', 'Its shuffle leaves out the seed that was sent.');
  if (seen.clientSeed !== null && shoe.clientSeed !== seen.clientSeed)
    return failure('seed-changed', 'Its client seed was changed.');
  if (shoe.firstCard !== seen.firstCard)
    return failure(
      'other-first-card',
      `It began ${shoe.firstCard} cards into the shoe, not ${seen.firstCard}.`,
    );
  return stacked && !seen.stacked
    ? failure('stacked', 'Its cards were stacked, which the bet did not ask for.')
    : null;
}
