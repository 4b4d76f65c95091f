import { arePlayChips } from '../books/chips.js';
import { parseCard } from '../engine/card.js';
import { type BetEvent, betEvent } from '../engine/events.js';
import { whyOutOfLimits } from '../engine/limits.js';
import { costOfBets, leastStake } from '../engine/movements.js';
import type { RoundRecord } from '../engine/record.js';
import { listSideBets } from '../engine/seat.js';
import type { SideBetStakes } from '../engine/side-bets.js';
import { variantOf } from '../engine/variants/index.js';
import { invalidRequest, Problem } from '../problems/problem.js';
import type { Player } from './circumstances.js';
import { resume } from './live-round.js';
import { refuseIfRealityCheckDue } from './reality-check.js';
import { requireUnrestricted } from './restrictions.js';
import type { Scene, SessionUpdate } from './session-update.js';
import { bySeat, hasStake, requireBetsTaken, roundUnderWay, type Session } from './session.js';
import { fundsOf, requireStakeAndPace, spendable, whyUnaffordable } from './spending.js';

const ROUNDS_SAT_OUT_TO_LOSE_SEAT = 3;

export interface Bets {
  bets: { amount: number; seat?: number; sideBets?: SideBetStakes }[];
  clientSeed?: string;
  stackedCards?: string[];
}

function sharedSeat(session: Session, player: Player, asked: number | undefined, place: number): number {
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

function toBetEvents({ session, circumstances }: Scene, player: Player, { bets }: Bets): BetEvent[] {
  return bets.map(({ seat, amount, sideBets = {} }, place) =>
    betEvent(circumstances.table.rules, {
      seat: session.shared ? sharedSeat(session, player, seat, place) : (seat ?? place + 1),
      amount,
      sideBets: Object.fromEntries(listSideBets(sideBets).map((sideBet) => [sideBet.type, sideBet.amount])),
    }),
  );
}

function insteadOfBet(player: Player, leastBet: number, now: number): string {
  const funds = spendable(fundsOf(player, now));
  if (funds >= leastBet) return `Stake at most ${funds} in all.`;
  const least = `This table's smallest stake is ${leastBet}, so`;
  const { balance, chips, wallet } = player.account;
  if (balance >= leastBet || wallet) return `${least} wait until then.`;
  return `${least} ${arePlayChips(chips) ? 'ask for a refill: POST /v1/players/me/refills' : 'deposit more chips'}.`;
}

function requireFunds({ session, circumstances }: Scene, player: Player, bets: BetEvent[]): void {
  const { table, now } = circumstances;
  const leastBet = leastStake(table);
  const cost = costOfBets(table.rules, bets);
  if (player.standing) {
    const round = roundUnderWay(session);
    const own = round?.seats.filter(({ playerId }) => playerId === player.id) ?? [];
    const staked = own.reduce((total, { wagered }) => total + wagered, 0);
    if (staked === 0) refuseIfRealityCheckDue(player.standing, now);
    requireStakeAndPace(player.standing, staked, cost, leastBet, now);
  }
  const problem = whyUnaffordable(player, cost, now, () => insteadOfBet(player, leastBet, now));
  if (problem) throw problem;
}

/** Gives the bets, or throws their refusal. It deals no card. */
export function judgeBets(scene: Scene, player: Player, placed: Bets): BetEvent[] {
  const { session, circumstances } = scene;
  const { table, now } = circumstances;
  refuseCardOutsideDeck(session, placed);
  requireUnrestricted(player, now);
  const underWay = roundUnderWay(session);
  if (underWay && underWay.phase !== 'betting')
    throw new Problem('round-in-progress', 'Bet again when this round is settled.');
  requireBetsTaken(circumstances);

  const bets = toBetEvents(scene, player, placed);
  refuseRepeatedSeat(bets);
  for (const bet of bets) {
    const fault =
      session.entry && bets.length > 1 ? 'an entrant bets on one seat a round' : whyOutOfLimits(table, bet);
    if (!fault) continue;
    const { minBet, maxBet, betStep, maxSideBet } = table;
    throw new Problem('bet-out-of-limits', `Change the bet: ${fault}.`, {
      minBet,
      maxBet,
      betStep,
      maxSideBet,
    });
  }
  requireFunds(scene, player, bets);
  return bets.sort(bySeat);
}

export function placeBets(update: SessionUpdate, player: Player, placed: Bets): void {
  const { session } = update;
  const bets = judgeBets(update, player, placed);
  const round = roundUnderWay(session) ?? update.openRound(placed.stackedCards ?? []);
  update.recordBets(round, bets, player);
  if (placed.clientSeed && session.shoe.roundsSettled === 0)
    addClientSeed(session, round, bets[0].seat, placed.clientSeed);
  dealIfAllHaveBet(update, round);
}

function refuseCardOutsideDeck(session: Session, { stackedCards = [] }: Bets): void {
  const { deck, name } = variantOf(session);
  const place = stackedCards.findIndex((card) => !deck.includes(parseCard(card)));
  if (place >= 0)
    throw invalidRequest({
      pointer: `/stackedCards/${place}`,
      detail: `must be a card of ${name}, which has no ${stackedCards[place]}`,
    });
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
  const { session, circumstances } = update;
  for (const taken of session.seats)
    taken.roundsSatOut = hasStake(round, taken.seat) ? 0 : taken.roundsSatOut + 1;
  session.seats = session.seats.filter(({ roundsSatOut }) => roundsSatOut < ROUNDS_SAT_OUT_TO_LOSE_SEAT);
  update.recordPlay(round, resume(session, round, circumstances.table.rules));
}
