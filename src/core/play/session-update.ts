import { hashRound, LATEST_FORMAT, receiptOf } from '../audit/receipt.js';
import { arePlayChips, currencyOf } from '../books/chips.js';
import type { BetEvent, GameEvent } from '../engine/events.js';
import { leastStake, movementsOf } from '../engine/movements.js';
import { type AutomaticCause, hasProvenance, type Mover, type RoundRecord } from '../engine/record.js';
import { PAYTABLES } from '../engine/side-bets.js';
import { bettorsOf, layOut } from '../history/layout.js';
import type { Circumstances, Player } from './circumstances.js';
import type { LiveRound } from './live-round.js';
import { type ClosingCause, hasStake, newShoe, type Session } from './session.js';

/** What a move did: the session after it, and what else must be written. */
export interface Step {
  session: Session;
  at: string;
  /** When the session had last changed. */
  follows: number;
  /** The events that the session's round gained. */
  events: GameEvent[];
  /** A seed that came out after some of its rounds were settled. */
  revealed?: { shoeNumber: number; serverSeed: string };
  /** The player who took a seat. */
  seatedPlayerId?: string;
  /** The move would have gone otherwise with more to spend. */
  tookAllFunds?: boolean;
}

/** What a move is judged by. */
export interface Scene {
  session: Session;
  circumstances: Circumstances;
}

/** Copies each part that a move changes in place. The rest is shared, and a move may only replace it. */
function copyOf(session: Session): Session {
  const { shoe, seats, round } = session;
  return {
    ...session,
    shoe: { ...shoe },
    seats: seats.map((seat) => ({ ...seat })),
    round:
      round && round.phase !== 'settled'
        ? { ...round, shoe: { ...round.shoe }, events: [...round.events] }
        : round,
  };
}

/** A step being made, on a copy of the session. A refusal simply drops it. */
export class SessionUpdate implements Step {
  readonly session: Session;
  readonly now: number;
  readonly at: string;
  readonly follows: number;
  readonly events: GameEvent[] = [];
  revealed: Step['revealed'];
  seatedPlayerId: Step['seatedPlayerId'];
  tookAllFunds = false;

  constructor(
    before: Session,
    readonly circumstances: Circumstances,
  ) {
    // A session's times never go back, even if the clock does.
    this.now = Math.max(circumstances.now, before.changedAt);
    this.at = new Date(this.now).toISOString();
    this.follows = before.changedAt;
    this.session = copyOf(before);
    this.session.version++;
    this.session.changedAt = this.now;
  }

  openRound(stackedCards: string[]): RoundRecord {
    const { session, at } = this;
    const { table, chance, release } = this.circumstances;
    const { round: previous, shoe } = session;
    const number = (previous?.number ?? 0) + 1;
    session.stackedCards = stackedCards;
    session.walletPlayers = [];
    session.round = {
      id: chance.roundId(this.now, number),
      sessionId: session.id,
      tableId: session.tableId,
      number,
      phase: 'betting',
      sandbox: arePlayChips(session.chips),
      currency: currencyOf(session.chips) ?? undefined,
      brand: session.brand ?? undefined,
      stacked: stackedCards.length > 0,
      turn: null,
      deadline: null,
      dealer: { cards: [], total: 0, soft: false },
      seats: [],
      shoe: {
        number: shoe.number,
        serverSeedHash: shoe.serverSeedHash,
        committedAt: shoe.committedAt,
        clientSeed: shoe.clientSeed,
        firstCard: shoe.cardsDealt,
        serverSeed: null,
      },
      events: [],
      startedAt: at,
      settledAt: null,
      previousHash: previous?.hash ?? null,
      hash: null,
      release,
      tournamentId: session.entry?.tournamentId ?? null,
      table: {
        currency: table.currency,
        paytables: Object.fromEntries(table.sideBets.map((type) => [type, PAYTABLES[type]])),
      },
      formatVersion: LATEST_FORMAT,
    };
    if (session.shared) this.startClock(session.round);
    return session.round;
  }

  recordBets(round: RoundRecord, bets: BetEvent[], { id: playerId, account: { wallet } }: Player): void {
    const { session } = this;
    if (wallet && !bettorsOf(round).includes(playerId))
      session.walletPlayers = [...session.walletPlayers, { playerId, walletId: wallet.id }];
    this.record(round, bets, [...bettorsOf(round), ...bets.map(() => playerId)]);
  }

  /** Records how far the engine has got, which begins a new turn or settles the round. */
  recordPlay(round: RoundRecord, live: LiveRound, automaticBecause?: AutomaticCause): void {
    const { session } = this;
    const { game, shoe, newEvents } = live;
    this.record(round, newEvents.splice(0), bettorsOf(round), automaticBecause);
    round.phase = game.phase;
    session.shoe.cardsDealt = shoe.cardsDealt;
    session.offers = game.offers();
    session.turnVersion = session.version;

    if (game.phase === 'settled') return this.settle(round, live);
    session.shoeInHand = live.shoeBefore;
    round.turn = { seat: game.seat.number, hand: game.hand.id };
    this.startClock(round);
  }

  /** Gives the betting window or the turn its whole time, from now. */
  startClock(round: RoundRecord): void {
    const { table, patience } = this.circumstances;
    const atTable = round.phase === 'betting' ? table.betSeconds : table.turnSeconds;
    const seconds = this.session.shared ? atTable : patience.abandonSeconds;
    round.deadline = new Date(this.session.entry?.endsAt ?? this.now + seconds * 1000).toISOString();
  }

  close(because: ClosingCause): void {
    this.session.closedBecause = because;
    this.revealToEarlierRounds();
    this.session.status = 'closed';
  }

  private record(
    round: RoundRecord,
    events: GameEvent[],
    playerIds: string[],
    automaticBecause?: AutomaticCause,
  ): void {
    for (const event of events) {
      this.events.push(event);
      // A round that began in an older format ends in it.
      const namesMover = hasProvenance(round) && (event.type === 'bet' || event.type === 'action');
      const mover = namesMover && this.mover(automaticBecause);
      round.events.push({ sequence: round.events.length + 1, ...event, ...mover, at: this.at });
    }
    ({ dealer: round.dealer, seats: round.seats } = layOut(round.events, playerIds));
    const { entry } = this.session;
    if (!entry) return;
    const chips = movementsOf(events).reduce((total, { amount }) => total + amount, entry.chips);
    this.session.entry = { ...entry, chips };
  }

  private mover(automaticBecause: AutomaticCause | undefined): Mover {
    if (automaticBecause) return { automaticBecause };
    const { credential } = this.circumstances;
    if (!credential?.tokenId && !credential?.keyId)
      throw new Error("a player's move needs the id of its token or key");
    return credential;
  }

  private settle(round: RoundRecord, { shoe }: LiveRound): void {
    const { session } = this;
    const { table, chance } = this.circumstances;
    round.turn = null;
    round.deadline = null;
    round.settledAt = this.at;
    round.hash = hashRound(receiptOf(round, table));
    session.stackedCards = [];
    session.clientSeeds = [];
    for (const taken of session.seats) if (hasStake(round, taken.seat)) taken.idleSince = this.now;

    if (shoe.isSpent(table.rules.penetrationPercent)) {
      round.shoe.serverSeed = session.shoe.serverSeed;
      this.revealToEarlierRounds();
      session.shoe = newShoe(session.shoe.number + 1, this.at, chance.serverSeed());
      session.shoeInHand = undefined;
    } else {
      session.shoe.roundsSettled++;
      session.shoeInHand = shoe;
    }

    if (!session.entry) return;
    session.entry = { ...session.entry, roundsLeft: session.entry.roundsLeft - 1 };
    if (session.entry.roundsLeft === 0 || session.entry.chips < leastStake(table)) this.close('played-out');
  }

  /** Settled rounds cannot be changed, so they find their seed beside them. */
  private revealToEarlierRounds(): void {
    const { number, serverSeed, roundsSettled } = this.session.shoe;
    if (roundsSettled > 0) this.revealed = { shoeNumber: number, serverSeed };
  }
}
