import { cardsDrawn, spentItsShoe } from './checks.js';
import { difference, mismatch } from './difference.js';
import type { ExportedRound } from './receipt.js';

/** The little that the next round of a session is checked against. */
export interface ChainEnd {
  number: number;
  hash: string | null;
  settledAt: number;
  shoeNumber: number;
  serverSeedHash: string;
  clientSeed: string;
  /** Null where stacked cards or damage hide these two. */
  nextCard: number | null;
  shoeSpent: boolean | null;
}

/** Above the longest text in a chain: the client seeds of a full table, joined. */
const MAX_KEPT_LENGTH = 512;

function checkShort(name: string, value: unknown): string | null {
  if (typeof value === 'string' && value.length <= MAX_KEPT_LENGTH) return null;
  return mismatch(name, `text of at most ${MAX_KEPT_LENGTH} characters`, value);
}

function checkWhole(name: string, value: unknown): string | null {
  return Number.isSafeInteger(value) ? null : mismatch(name, 'a whole number', value);
}

/** Whether all that is kept of a round is small, so that a file cannot fill the memory with a few sessions. */
export function checkChainFields({ sessionId, number, hash, shoe }: ExportedRound): string | null {
  return (
    checkShort('sessionId', sessionId) ??
    checkWhole('number', number) ??
    checkShort('hash', hash) ??
    checkWhole('shoe.number', shoe.number) ??
    checkWhole('shoe.firstCard', shoe.firstCard) ??
    checkShort('shoe.serverSeedHash', shoe.serverSeedHash) ??
    checkShort('shoe.clientSeed', shoe.clientSeed)
  );
}

export function chainEndOf(round: ExportedRound): ChainEnd {
  const { shoe } = round;
  return {
    number: round.number,
    hash: round.hash,
    settledAt: Date.parse(round.settledAt ?? ''),
    shoeNumber: shoe.number,
    serverSeedHash: shoe.serverSeedHash,
    clientSeed: shoe.clientSeed,
    nextCard: round.stacked || round.damaged ? null : shoe.firstCard + cardsDrawn(round).length,
    shoeSpent: round.damaged ? null : spentItsShoe(round),
  };
}

/** The house can neither skip cards between rounds nor change shoes early. */
function expectedShoe(round: ExportedRound, previous: ChainEnd): object {
  const { shoeNumber, serverSeedHash, clientSeed, nextCard, shoeSpent } = previous;
  if (shoeSpent ?? round.shoe.number !== shoeNumber) return { number: shoeNumber + 1, firstCard: 0 };
  return { number: shoeNumber, serverSeedHash, clientSeed, firstCard: nextCard ?? round.shoe.firstCard };
}

/** Whether a round follows on from `previous`, which is null for the first of a session. */
export function checkLink(round: ExportedRound, previous: ChainEnd | null): string | null {
  if (previous && !(Date.parse(round.startedAt) >= previous.settledAt)) {
    return `startedAt: expected a time after round ${previous.number} was settled, found ${round.startedAt}`;
  }
  return (
    difference('number, after the rounds before it', (previous?.number ?? 0) + 1, round.number) ??
    difference('previousHash', previous?.hash ?? null, round.previousHash) ??
    difference('shoe', previous ? expectedShoe(round, previous) : { number: 1, firstCard: 0 }, round.shoe)
  );
}
