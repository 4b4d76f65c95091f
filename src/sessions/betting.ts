import type { Account } from '../commands/loader.js';
import type { BetEvent } from '../engine/events.js';
import { whyOutOfLimits } from '../engine/limits.js';
import { movementsOf } from '../engine/movements.js';
import { recordSeat, type RoundRecord } from '../engine/record.js';
import { listSideBets, Seat } from '../engine/seat.js';
import { invalidRequest, Problem } from '../problems/problem.js';
import { resume } from './live-round.js';
import type { SessionUpdate } from './session-update.js';
import { roundUnderWay, type Session } from './session.js';
import type { PlaceBetsDto } from './sessions.dto.js';

const ROUNDS_SAT_OUT_TO_LOSE_SEAT = 3;

export function hasStake(round: RoundRecord | null, seat: number): boolean {
  return round?.seats.some((staked) => staked.seat === seat) ?? false;
}

function sharedSeat(session: Session, player: Account, asked: number | undefined, place: number): number {
  const own = session.seats.filter(({ playerId }) => playerId === player.id);
  const taken = asked === undefined ? own[place] : session.seats.find(({ seat }) => seat === asked);
  if (!taken) {
    const lack = asked === undefined ? `You hold ${own.length} seats here` : `You do not hold seat ${asked}`;
    throw new Problem(
      'forbidden',
      `${lack}. Take one with POST /v1/sessions/${session.id}/seats before betting on it.`,
    );
  }
  if (taken.playerId !== player.id)
    throw new Problem('seat-taken', `Seat ${taken.seat} is another player's. Bet on your own.`);
  if (hasStake(roundUnderWay(session), taken.seat)) {
    throw new Problem(
      'round-in-progress',
      `Seat ${taken.seat} has its bet for this round. Wait for the deal.`,
    );
  }
  return taken.seat;
}

function toBetEvents(session: Session, player: Account, { bets }: PlaceBetsDto): BetEvent[] {
  return bets.map(({ seat, amount, sideBets = {} }, place) => ({
    type: 'bet',
    seat: session.shared ? sharedSeat(session, player, seat, place) : (seat ?? place + 1),
    amount,
    sideBets: Object.fromEntries(listSideBets(sideBets).map((sideBet) => [sideBet.type, sideBet.amount])),
  }));
}

export function placeBets(
  update: SessionUpdate,
  player: Account,
  dto: PlaceBetsDto,
  tableRetired: boolean,
): void {
  const { session, table } = update;
  const underWay = roundUnderWay(session);
  if (underWay && underWay.phase !== 'betting')
    throw new Problem('round-in-progress', 'Bet again when this round is settled.');
  if (tableRetired) throw tableRetiredProblem(table.id);

  const bets = toBetEvents(session, player, dto);
  refuseRepeatedSeat(bets);
  for (const bet of bets) {
    const fault = whyOutOfLimits(table, bet);
    if (fault) throw new Problem('bet-out-of-limits', `Change the bet: ${fault}.`);
  }
  const cost = movementsOf(bets).reduce((total, { amount }) => total - amount, 0);
  if (cost > player.balance) {
    throw new Problem(
      'insufficient-funds',
      `The bets come to ${cost} and the balance is ${player.balance}. Bet less.`,
    );
  }

  const round = underWay ?? update.openRound(dto.stackedCards ?? []);
  if (!round.seats.some(({ playerId }) => playerId === player.id)) {
    update.extras.roundPlayer = { playerId: player.id, roundId: round.id };
  }
  for (const bet of bets.sort(bySeat)) {
    update.addEvent(round, bet);
    round.seats.push(recordSeat(new Seat(bet), player.id));
  }
  round.seats.sort(bySeat);
  if (dto.clientSeed && session.shoe.roundsSettled === 0)
    addClientSeed(session, round, bets[0].seat, dto.clientSeed);
  dealIfAllHaveBet(update, round);
}

export function tableRetiredProblem(tableId: string): Problem {
  return new Problem('table-retired', `Table ${tableId} is retired. Open a session at another.`);
}

export function bySeat(a: { seat: number }, b: { seat: number }): number {
  return a.seat - b.seat;
}

function refuseRepeatedSeat(bets: BetEvent[]): void {
  const place = bets.findIndex(({ seat }, index) => bets.findIndex((other) => other.seat === seat) < index);
  if (place >= 0)
    throw invalidRequest({ pointer: `/bets/${place}/seat`, detail: `repeats seat ${bets[place].seat}` });
}

function addClientSeed(session: Session, round: RoundRecord, lowestSeat: number, seed: string): void {
  session.clientSeeds = [...session.clientSeeds, { seat: lowestSeat, seed }].sort(bySeat);
  session.shoe.clientSeed = session.clientSeeds.map((sent) => sent.seed).join(',');
  round.shoe.clientSeed = session.shoe.clientSeed;
}

/** A private session has no taken seats to wait for, so it deals at once. */
export function dealIfAllHaveBet(update: SessionUpdate, round: RoundRecord): void {
  if (update.session.seats.every(({ seat }) => hasStake(round, seat))) deal(update, round);
}

export function deal(update: SessionUpdate, round: RoundRecord): void {
  const { session, table } = update;
  for (const taken of session.seats)
    taken.roundsSatOut = hasStake(round, taken.seat) ? 0 : taken.roundsSatOut + 1;
  session.seats = session.seats.filter(({ roundsSatOut }) => roundsSatOut < ROUNDS_SAT_OUT_TO_LOSE_SEAT);
  update.follow(round, resume(session, round, table.rules));
}
