// Field by field: V8 gives each spread of a spread a new shape, which slows all the code that then reads it.
import type { RoundRecord } from '../engine/record.js';
import type { LiveShoe, Session } from './session.js';

function copyShoe(shoe: LiveShoe): LiveShoe {
  const { number, serverSeed, serverSeedHash, committedAt, clientSeed, cardsDealt, roundsSettled } = shoe;
  return { number, serverSeed, serverSeedHash, committedAt, clientSeed, cardsDealt, roundsSettled };
}

function copyRound(round: RoundRecord): RoundRecord {
  const { number, serverSeedHash, committedAt, clientSeed, firstCard, serverSeed } = round.shoe;
  return {
    id: round.id,
    sessionId: round.sessionId,
    tableId: round.tableId,
    number: round.number,
    phase: round.phase,
    sandbox: round.sandbox,
    stacked: round.stacked,
    turn: round.turn,
    deadline: round.deadline,
    dealer: round.dealer,
    seats: round.seats,
    shoe: { number, serverSeedHash, committedAt, clientSeed, firstCard, serverSeed },
    events: round.events.slice(),
    startedAt: round.startedAt,
    settledAt: round.settledAt,
    previousHash: round.previousHash,
    hash: round.hash,
  };
}

/** Copies each part that a move changes in place. The rest is shared, and a move may only replace it. */
export function copyOf(session: Session): Session {
  const { round } = session;
  return {
    id: session.id,
    tableId: session.tableId,
    decks: session.decks,
    variant: session.variant,
    ownerId: session.ownerId,
    shared: session.shared,
    chips: session.chips,
    status: session.status,
    closedBecause: session.closedBecause,
    version: session.version,
    turnVersion: session.turnVersion,
    createdAt: session.createdAt,
    changedAt: session.changedAt,
    shoe: copyShoe(session.shoe),
    seats: session.seats.map((seat) => ({ ...seat })),
    leftSeats: session.leftSeats,
    formatVersion: session.formatVersion,
    stackedCards: session.stackedCards,
    clientSeeds: session.clientSeeds,
    offers: session.offers,
    round: round && round.phase !== 'settled' ? copyRound(round) : round,
    shoeInHand: session.shoeInHand,
  };
}
