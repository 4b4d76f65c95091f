import { formatOf, hashRound } from '../audit/receipt.js';
import type { Change } from '../commands/change.js';
import { newIdAt } from '../database/ids.js';
import type { GameEvent } from '../engine/events.js';
import { movementsOf } from '../engine/movements.js';
import { playerAt, recordCards, recordSeat, type RoundRecord } from '../engine/record.js';
import type { Table } from '../tables/table.js';
import type { LiveRound } from './live-round.js';
import { newShoe, roundUnderWay, type Session, stateOf } from './session.js';

/** One command's change to a session, made in memory. A refusal simply drops it. */
export class SessionUpdate {
  readonly at: string;
  /** Rows to write besides the session, its round and the ledger. */
  readonly extras: Pick<Change, 'roundPlayer' | 'sessionPlayer' | 'seed' | 'operatorLog'> = {};
  private readonly now: number;
  private readonly added: GameEvent[] = [];
  private roundIsNew = false;

  constructor(
    readonly session: Session,
    readonly table: Table,
    now: number,
    private readonly abandonSeconds: number,
  ) {
    // A session's times never go back, even if the clock does.
    this.now = Math.max(now, session.changedAt);
    this.at = new Date(this.now).toISOString();
    session.version++;
    session.changedAt = this.now;
    if (!roundUnderWay(session)) this.setTimer(abandonSeconds);
  }

  /** The round, if this update settled it. */
  get settledRound(): RoundRecord | null {
    const { round } = this.session;
    return this.added.length > 0 && round?.phase === 'settled' ? round : null;
  }

  openRound(stackedCards: string[]): RoundRecord {
    const { session, at } = this;
    const { round: previous, shoe } = session;
    const number = (previous?.number ?? 0) + 1;
    session.stackedCards = stackedCards;
    this.roundIsNew = true;
    session.round = {
      id: newIdAt(this.now, number),
      sessionId: session.id,
      tableId: session.tableId,
      number,
      phase: 'betting',
      sandbox: session.sandbox,
      stacked: stackedCards.length > 0,
      turn: null,
      deadline: session.shared ? this.setTimer(this.table.betSeconds) : null,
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
    };
    return session.round;
  }

  addEvent(round: RoundRecord, event: GameEvent): void {
    this.added.push(event);
    round.events.push({ sequence: round.events.length + 1, ...event, at: this.at });
  }

  /** Records how far the engine has got, which begins a new turn or betting window. */
  follow(round: RoundRecord, { game, shoe, events }: LiveRound): void {
    const { session, table } = this;
    const alreadyStored = round.events.length - round.seats.length;
    for (const event of events.slice(alreadyStored)) this.addEvent(round, event);
    round.phase = game.phase;
    round.dealer = recordCards(game.dealer);
    round.seats = game.seats.map((seat) => recordSeat(seat, playerAt(round, seat.number)));
    session.shoe.cardsDealt = shoe.cardsDealt;
    session.offers = game.offers();
    session.turnVersion = session.version;

    if (game.phase === 'settled') return this.settle(round, shoe.isSpent(table.rules.penetrationPercent));
    round.turn = { seat: game.seat.number, hand: game.hand.id };
    round.deadline = this.setTimer(session.shared ? table.turnSeconds : this.abandonSeconds);
  }

  close(): void {
    this.revealToEarlierRounds();
    this.session.status = 'closed';
    this.session.dueAt = null;
  }

  toChange(walletId: string | undefined): Change {
    const { session, at } = this;
    const { id, version, status, round } = session;
    const dueAt = session.dueAt === null ? null : new Date(session.dueAt).toISOString();
    const change: Change = {
      at,
      walletId,
      session: { id, version, status, roundId: round?.id, dueAt, state: stateOf(session) },
      ...this.extras,
    };
    if (!round || this.added.length === 0) return change;

    const row = { id: round.id, settledAt: round.settledAt, record: JSON.stringify(round) };
    if (this.roundIsNew) {
      const { sessionId, tableId, sandbox, stacked, shoe } = round;
      change.newRound = {
        ...row,
        sessionId,
        tableId,
        sandbox,
        stacked,
        shoeNumber: shoe.number,
        formatVersion: formatOf(this.table),
      };
    } else {
      change.round = row;
    }
    change.entries = movementsOf(this.added).map(({ seat, type, amount }) => ({
      playerId: playerAt(round, seat),
      type,
      amount,
      roundId: round.id,
    }));
    return change;
  }

  private settle(round: RoundRecord, shoeIsSpent: boolean): void {
    const { session } = this;
    round.turn = null;
    round.deadline = null;
    round.settledAt = this.at;
    round.hash = hashRound(round, this.table, formatOf(this.table));
    session.stackedCards = [];
    session.clientSeeds = [];
    this.setTimer(this.abandonSeconds);

    if (shoeIsSpent) {
      round.shoe.serverSeed = session.shoe.serverSeed;
      this.revealToEarlierRounds();
      session.shoe = newShoe(session.shoe.number + 1, this.at);
    } else {
      session.shoe.roundsSettled++;
    }
  }

  /** Settled rounds cannot be changed, so they find their seed beside them. */
  private revealToEarlierRounds(): void {
    const { id, shoe } = this.session;
    if (shoe.roundsSettled > 0)
      this.extras.seed = { sessionId: id, shoeNumber: shoe.number, serverSeed: shoe.serverSeed };
  }

  private setTimer(seconds: number): string {
    this.session.dueAt = this.now + seconds * 1000;
    return new Date(this.session.dueAt).toISOString();
  }
}
