// Each check gives null if it holds, or says what it expected and what it found.
import { cardName, parseCard } from '../engine/card.js';
import { betEvent, type GameEvent } from '../engine/events.js';
import { whyOutOfLimits } from '../engine/limits.js';
import { movementsOf } from '../engine/movements.js';
import { paytablesOf } from '../engine/paytables.js';
import { playerAt, recordCards, recordSeat, type RoundRecord } from '../engine/record.js';
import { betsOf, replay } from '../engine/replay.js';
import { completeRules, reachesCutCard, RULE_RANGES, type Rules } from '../engine/rules.js';
import { sha256OfHex } from '../engine/sha256.js';
import { shoeAt, type ShoeRules, shoeSize, StackedCards } from '../engine/shoe.js';
import { clip, difference, mismatch, showId } from './difference.js';
import { checkProvenance } from './provenance.js';
import {
  type ExportedRound,
  FORMAT_VERSIONS,
  hashRound,
  HOW_TO_UPDATE,
  isLaterFormat,
  LATEST_FORMAT,
  whyUncovered,
} from './receipt.js';
import { explainRespelledTimes } from './respelled-times.js';
import { checkWalletEntries, type RoundEntry, stakesAndPayouts } from './wallet-entries.js';

const MAX_FAULT_LENGTH = 500;

const rulesOf = ({ table }: Pick<ExportedRound, 'table'>): Rules => completeRules(table.rules);

/** The round's cards in the order that they left the shoe, where the hole card came before it was shown. */
export function cardsDrawn({ events }: Pick<RoundRecord, 'events'>): string[] {
  const cards: string[] = [];
  let holeIndex = 0;
  for (const event of events) {
    if (event.type === 'card' || event.type === 'dealer-card') cards.push(event.card);
    else if (event.type === 'hole-card-dealt') holeIndex = cards.length;
    else if (event.type === 'hole-card-revealed') cards.splice(holeIndex, 0, event.card);
  }
  return cards;
}

/** Whether the round must have retired its shoe; null where stacked cards hide how many the shoe dealt. */
export function spentItsShoe(round: ExportedRound): boolean | null {
  const rules = rulesOf(round);
  const { penetrationPercent } = rules;
  if (round.stacked && penetrationPercent > 0) return null;
  return reachesCutCard(round.shoe.firstCard + cardsDrawn(round).length, shoeSize(rules), penetrationPercent);
}

function inOrder(
  earlierName: string,
  earlier: string | null,
  laterName: string,
  later: string | null,
): string | null {
  if (Date.parse(earlier ?? '') <= Date.parse(later ?? '')) return null;
  return `${laterName}: expected a time from ${earlier} (${earlierName}) on, found ${later}`;
}

export function checkSeed(serverSeed: string, serverSeedHash: string): string | null {
  if (!/^[0-9a-f]{64}$/.test(serverSeed)) return mismatch('shoe.serverSeed', '64 hex digits', serverSeed);
  return difference('SHA-256 of shoe.serverSeed', serverSeedHash, sha256OfHex(serverSeed));
}

export function checkCommitment(round: ExportedRound): string | null {
  const { serverSeed, serverSeedHash, committedAt } = round.shoe;
  const late = inOrder('the commitment', committedAt, 'startedAt', round.startedAt);
  if (late) return late;
  if (serverSeed === null) {
    return spentItsShoe(round)
      ? 'shoe.serverSeed: expected the seed, as this round retired the shoe, found null'
      : null;
  }
  return checkSeed(serverSeed, serverSeedHash);
}

/** All that is needed to hold a round's cards against its seed. */
export interface Deal extends ShoeRules {
  clientSeed: string;
  firstCard: number;
  cards: string[];
}

export function dealOf(round: ExportedRound): Deal {
  const { decks, variant } = rulesOf(round);
  const { clientSeed, firstCard } = round.shoe;
  return { decks, variant, clientSeed, firstCard, cards: cardsDrawn(round) };
}

export function checkCards(deal: Deal, serverSeed: string): string | null {
  const { decks, clientSeed, firstCard, cards } = deal;
  // Unbounded, a forged figure would keep the shuffle running for ever.
  if (!(decks >= 1 && decks <= RULE_RANGES.decks.max)) return mismatch('table.rules.decks', '1 to 8', decks);
  if (!(firstCard >= 0 && firstCard < shoeSize(deal)))
    return mismatch('shoe.firstCard', 'a place in the shoe', firstCard);

  const shoe = shoeAt(deal, serverSeed, clientSeed, firstCard);
  for (const [index, found] of cards.entries()) {
    const expected = cardName(shoe.draw());
    if (found !== expected) return mismatch(`card ${index + 1} of the round`, expected, found);
  }
  return null;
}

function checkTimeline({ events, startedAt, settledAt }: RoundRecord): string | null {
  for (const [index, { sequence, at }] of events.entries()) {
    if (sequence !== index + 1) return mismatch(`events[${index}].sequence`, index + 1, sequence);
    const before = events[index - 1]?.at ?? at;
    const fault = at === before ? null : inOrder('the event before', before, `events[${index}].at`, at);
    if (fault) return fault;
  }
  return (
    difference('startedAt', events[0].at, startedAt) ?? difference('settledAt', events.at(-1)?.at, settledAt)
  );
}

function checkBets({ events, table, tableId, stacked, sandbox, tournamentId }: ExportedRound): string | null {
  if (stacked && tournamentId)
    return `stacked: expected false in tournament ${showId(tournamentId)}, found true`;
  if (stacked && !sandbox) return 'stacked: expected false in a live round, found true';
  const bets = betsOf(events);
  if (tournamentId && bets.length > 1)
    return mismatch(`seats in tournament ${showId(tournamentId)}`, 1, bets.length);
  if (bets.length === 0) return 'events: expected a bet, found none';
  for (const [index, bet] of bets.entries()) {
    const fault = bet.seat === bets[index - 1]?.seat ? 'it has two bets' : whyOutOfLimits(table, bet);
    if (fault) return `seat ${bet.seat}: expected a bet that the table allows, found that ${fault}`;
  }
  return difference('tableId', table.id, tableId);
}

/** Needs no seed: it plays the recorded cards, and `checkCards` holds those against the shuffle. */
export function checkReplay(round: ExportedRound): string | null {
  const badBet = checkBets(round);
  if (badBet) return badBet;

  const rules = rulesOf(round);
  const events: GameEvent[] = round.events
    .filter((event) => event.type === 'bet')
    // Named, so that a bet which should not have these fields is found out.
    .map((bet) => ({ hands: undefined, freeBet: undefined, ...betEvent(rules, bet) }));
  const cards = new StackedCards(cardsDrawn(round).map(parseCard));
  const game = replay(rules, cards, round.events, (event) => events.push(event), paytablesOf(round));
  const seats = game.seats.map((seat) => recordSeat(rules, seat, playerAt(round, seat.number)));
  return (
    difference('events', events, round.events) ??
    difference('phase', game.phase, round.phase) ??
    difference('dealer', recordCards(game.dealer), round.dealer) ??
    difference('seats', seats, round.seats) ??
    checkTimeline(round)
  );
}

/** A tournament's chips are in no ledger. */
export function entriesDue(round: Pick<RoundRecord, 'events' | 'seats' | 'tournamentId'>): RoundEntry[] {
  if (round.tournamentId) return [];
  return movementsOf(round.events).map(({ seat, type, amount }) => ({
    playerId: playerAt(round, seat),
    type,
    amount,
  }));
}

export function checkLedger(round: RoundRecord, entries: RoundEntry[], playerId?: string): string | null {
  const due = entriesDue(round).filter((entry) => playerId === undefined || entry.playerId === playerId);
  return checkRoundEntries(due, entries);
}

/** As `checkEntries`, for all the entries of a round, a wallet's included. */
export const checkRoundEntries = (due: RoundEntry[], entries: RoundEntry[]): string | null =>
  checkEntries(due, stakesAndPayouts(entries)) ?? checkWalletEntries(entries);

/** `entries` are in each player's ledger order. */
export function checkEntries(due: RoundEntry[], entries: RoundEntry[]): string | null {
  for (const playerId of new Set([...due, ...entries].map((entry) => entry.playerId))) {
    const own = (list: RoundEntry[]): string =>
      list
        .flatMap((entry) => (entry.playerId === playerId ? `${entry.type} ${entry.amount}` : []))
        .join(', ');
    const fault = difference(`ledger entries of player ${playerId}`, own(due), own(entries));
    if (fault) return fault;
  }
  return null;
}

export function checkHash(round: ExportedRound): string | null {
  const { table, formatVersion, hash } = round;
  if (isLaterFormat(formatVersion)) return `the round is in format ${formatVersion}; ${HOW_TO_UPDATE}`;
  if (!FORMAT_VERSIONS.includes(formatVersion))
    return mismatch('formatVersion', LATEST_FORMAT, formatVersion);
  const wrongHash = difference('hash', hashRound(round), hash);
  if (wrongHash) return explainRespelledTimes(round) ?? wrongHash;
  return whyUncovered(table, formatVersion) ?? checkProvenance(round);
}

function faultOf(error: Error): string {
  if (error instanceof RangeError)
    return `expected a round that the rules allow, found that ${error.message}`;
  return `expected a whole round, found a field missing or of the wrong type (${error.message})`;
}

/** A record that was tampered with can have any shape and size, and a check that cannot finish has failed. */
export function attempt(check: () => string | null): string | null {
  let fault: string | null;
  try {
    fault = check();
  } catch (error) {
    fault = faultOf(error as Error);
  }
  return fault && clip(fault, MAX_FAULT_LENGTH);
}
