import { chipsOf } from '../books/chips.js';
import { dividePool, hundredthsOf } from '../books/prizes.js';
import { finalChips, type Place, poolOf, type Score, type TournamentTerms } from '../books/tournament.js';
import { movementsOf } from '../engine/movements.js';
import type { RecordedEvent } from '../engine/record.js';
import { difference, mismatch, showId } from './difference.js';
import type { LedgerLine } from './journal-entry.js';
import { timeOf } from './ledger-check.js';
import type { Claim } from './players-check.js';
import type { ExportedRound } from './receipt.js';

interface Entrant extends Score {
  sessionId: string;
  /** How often it has gone on in another session. */
  moves?: number;
  refunded?: true;
}

/** A fee or a prize in the ledger, whose action comes later in the same commit. */
interface Booked {
  index: number;
  amount: number;
}

interface Course {
  terms: TournamentTerms;
  /** The table's, which only a round or a result tells. */
  minBet?: number;
  hasRounds?: true;
  /** Each gives every entrant another session. */
  recoveries?: number;
  cancelled?: true;
  /** How many places have been paid, and what the ledger gave them. */
  paid: number;
  paidOut: number;
}

export interface ReplayProgress extends Course {
  /** In the order of entry. */
  entrants?: [playerId: string, Entrant][];
  fees?: [playerId: string, Booked][];
  prizes?: [playerId: string, Booked][];
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const nameOfPlayer = (id: unknown): string => `player ${showId(id)}`;

/** Until the end an entrant decides, and from then on the service. Only a recovery may step in at any time. */
function isProper({ at, automaticBecause }: RecordedEvent, { endsAt }: TournamentTerms): boolean {
  if (automaticBecause === 'recovery') return true;
  return automaticBecause === (timeOf(at) < timeOf(endsAt) ? undefined : 'tournament-end');
}

/** One tournament, worked out again from what the journal has of it. Whatever is malformed makes it throw. */
export class TournamentReplay {
  private readonly course: Course;
  private readonly entrants: Map<string, Entrant>;
  private readonly fees: Map<string, Booked>;
  private readonly prizes: Map<string, Booked>;
  private ranked: Place[] | undefined;

  constructor(
    progress: ReplayProgress,
    private readonly onFault: (message: string) => void,
  ) {
    const { entrants, fees, prizes, ...course } = structuredClone(progress);
    this.course = course;
    this.entrants = new Map(entrants);
    this.fees = new Map(fees);
    this.prizes = new Map(prizes);
  }

  get progress(): ReplayProgress {
    return { ...this.course, entrants: [...this.entrants], fees: [...this.fees], prizes: [...this.prizes] };
  }

  get terms(): TournamentTerms {
    return this.course.terms;
  }

  get isCancelled(): boolean {
    return this.course.cancelled ?? false;
  }

  get entrantCount(): number {
    return this.entrants.size;
  }

  get pool(): number {
    return poolOf(this.terms, this.entrants.size);
  }

  /** The result, which is fixed from the first payment on. */
  get places(): Place[] {
    return (this.ranked ??= this.rank());
  }

  checkTerms(): void {
    const percent = sum(this.terms.prizePercents.map(hundredthsOf)) / 100;
    this.fault(difference('the sum of prizePercents', 100, percent));
  }

  noteRecovery(): void {
    this.course.recoveries = (this.course.recoveries ?? 0) + 1;
  }

  /** `line` is an `entry-fee` or a `prize`. */
  book({ playerId, type, amount }: LedgerLine, index: number): void {
    const booked = type === 'prize' ? this.prizes : this.fees;
    if (booked.has(playerId)) this.fault(`${nameOfPlayer(playerId)} has a second ${type} in the ledger`);
    else booked.set(playerId, { index, amount: Math.abs(amount) });
  }

  /** `player` is what the journal has of its creation. */
  enter(playerId: string, sessionId: string, at: string, player: Claim | undefined): void {
    const { entryFee, startingChips, rounds } = this.terms;
    const name = nameOfPlayer(playerId);
    this.fault(difference(`the entry fee of ${name}`, entryFee, this.take(this.fees, playerId)));
    if (this.entrants.has(playerId)) return this.fault(`${name} has entered twice`);
    const why = this.whyBarred(playerId, at, player);
    if (why) this.fault(`${name} has entered, but ${why}`);
    this.entrants.set(playerId, { chips: startingChips, roundsLeft: rounds, sessionId });
  }

  play(round: ExportedRound): void {
    const { playerId } = round.seats[0];
    const entrant = this.entrants.get(playerId);
    const name = `round ${showId(round.id)} of ${nameOfPlayer(playerId)}`;
    if (!entrant) return this.fault(`${name}, who has not entered`);
    const amounts = movementsOf(round.events).map(({ amount }) => amount);
    const staked = -sum(amounts.filter((amount) => amount < 0));
    const why = this.whyUnplayable(round, entrant, staked);
    if (why) this.fault(`${name} ${why}`);
    if (round.sessionId !== entrant.sessionId) entrant.moves = (entrant.moves ?? 0) + 1;
    entrant.sessionId = round.sessionId;
    entrant.chips += sum(amounts);
    entrant.roundsLeft = Math.max(0, entrant.roundsLeft - 1);
    this.course.minBet ??= round.table.minBet;
    this.course.hasRounds = true;
  }

  /** Holds the next lines of the stated result against its own, and gives its own. */
  pay(stated: Place[], at: string): Place[] {
    const { course } = this;
    if (course.paid === 0) this.checkEnded(at);
    // With no round all are tied whatever the table's minimum is, and only the result says it.
    course.minBet ??= Math.max(
      1,
      Math.ceil((this.terms.startingChips - stated[0].chips) / this.terms.rounds),
    );
    const due = this.places.slice(course.paid, course.paid + stated.length);
    for (const [line, found] of stated.entries()) {
      const [what, place] = [`line ${course.paid + line + 1} of the result`, due.at(line)];
      this.fault(place ? difference(what, place, found) : mismatch(what, 'no more entrants', found));
    }
    for (const { playerId, prize } of due) {
      const booked = this.take(this.prizes, playerId);
      this.fault(difference(`the prize in the ledger of ${nameOfPlayer(playerId)}`, prize, booked));
      course.paidOut += booked;
    }
    course.paid += due.length;
    return due;
  }

  finish(stated: unknown, at: string): void {
    const { paid, paidOut } = this.course;
    const { pool, entrantCount: entrants } = this;
    if (paid === 0) this.checkEnded(at);
    this.fault(difference('the result', { entrants, pool }, stated));
    if (paid < entrants) this.fault(`it is finished with ${paid} of its ${entrants} entrants paid`);
    if (entrants > 0 && paidOut !== pool)
      this.fault(`its prizes add up to ${paidOut}, and its pool is ${pool}`);
    this.reportStrays();
  }

  cancel(): void {
    const { hasRounds, paid, cancelled } = this.course;
    if (hasRounds) this.fault('it is cancelled after a round was played');
    if (paid > 0) this.fault('it is cancelled after prizes were paid');
    if (cancelled) this.fault('it is cancelled twice');
    this.course.cancelled = true;
  }

  refund({ playerId, amount }: LedgerLine): void {
    const entrant = this.entrants.get(playerId);
    const name = nameOfPlayer(playerId);
    if (!this.course.cancelled) return this.fault(`${name} has a refund, but it is not cancelled`);
    if (!entrant) return this.fault(`${name} has a refund, but has not entered`);
    if (entrant.refunded) return this.fault(`${name} has a second refund in the ledger`);
    entrant.refunded = true;
    this.fault(difference(`the refund of ${name}`, this.terms.entryFee, amount));
  }

  endRefunds(stated: unknown): void {
    if (!this.course.cancelled) this.fault('it is refunded, but not cancelled');
    this.fault(difference('the refunds', { entrants: this.entrants.size }, stated));
    for (const [playerId, { refunded }] of this.entrants)
      if (!refunded)
        this.fault(difference(`the refund of ${nameOfPlayer(playerId)}`, this.terms.entryFee, 0));
    this.reportStrays();
  }

  /** Reports the fees and prizes before this index of the journal that no action has accounted for. */
  reportStrays(before = Infinity): void {
    const kinds = [
      [this.fees, 'an entry fee', 'entry'],
      [this.prizes, 'a prize', 'line of the result'],
    ] as const;
    for (const [booked, what, action] of kinds)
      for (const [playerId, { index, amount }] of booked)
        if (index < before)
          this.fault(`${nameOfPlayer(playerId)} has ${what} of ${amount} that no ${action} accounts for`);
  }

  private whyBarred(playerId: string, at: string, player: Claim | undefined): string | null {
    const { maxEntrants, invited, brand, endsAt } = this.terms;
    const chips = chipsOf(this.terms);
    if (this.course.cancelled) return 'it was cancelled';
    if (this.course.paid > 0 || !(timeOf(at) < timeOf(endsAt))) return `it had ended at ${showId(endsAt)}`;
    if (this.entrants.size >= (maxEntrants ?? Infinity)) return `it had its ${maxEntrants} entrants`;
    if (invited && !invited.includes(playerId)) return 'is not invited';
    if (!player) return 'has no creation in the journal';
    if (player.chips !== chips) return `has ${showId(player.chips)} chips, and it is for ${showId(chips)}`;
    return brand && player.brand !== brand ? `is not of the brand ${showId(brand)}` : null;
  }

  /** A round's own checks say whether it has one seat and is not stacked. */
  private whyUnplayable(round: ExportedRound, entrant: Entrant, staked: number): string | null {
    const { terms, cancelled, paid, recoveries = 0, minBet = round.table.minBet } = this.course;
    const began = timeOf(round.startedAt);
    if (cancelled) return 'was played, though it is cancelled';
    if (paid > 0) return 'comes after prizes were paid';
    if (!(began >= timeOf(terms.startsAt) && began < timeOf(terms.endsAt)))
      return `began at ${showId(round.startedAt)}, outside its hours`;
    if (round.tableId !== terms.tableId || round.table.minBet !== minBet) return 'is at another table';
    const improper = round.events.find((event) => event.type === 'action' && !isProper(event, terms));
    if (improper)
      return `has a decision at ${showId(improper.at)} by ${showId(improper.automaticBecause ?? 'its player')}`;
    if (round.sessionId !== entrant.sessionId && (entrant.moves ?? 0) >= recoveries)
      return "is not in the entry's session";
    if (entrant.roundsLeft === 0) return `is beyond its ${terms.rounds} rounds`;
    return staked > entrant.chips ? `stakes ${staked}, and the entrant had ${entrant.chips}` : null;
  }

  private checkEnded(at: string): void {
    if (this.course.cancelled) this.fault('it has a result, though it is cancelled');
    if (!(timeOf(at) >= timeOf(this.terms.endsAt)))
      this.fault(`it has a result at ${showId(at)}, before its end at ${showId(this.terms.endsAt)}`);
  }

  private rank(): Place[] {
    const { minBet = 0 } = this.course;
    // The sort is stable, so of equals the earlier entry stays first.
    const lines = [...this.entrants]
      .map(([playerId, score]) => ({
        playerId,
        chips: finalChips(score, minBet),
        roundsLeft: score.roundsLeft,
      }))
      .sort((a, b) => b.chips - a.chips);
    const ties = new Map<number, { rank: number; size: number }>();
    const ranks = lines.map(({ chips }, position) => {
      const tie = ties.get(chips) ?? { rank: position + 1, size: 0 };
      ties.set(chips, tie);
      tie.size++;
      return tie.rank;
    });
    const sizes = [...ties.values()].map(({ size }) => size);
    const prizeAt = dividePool(this.pool, this.terms.prizePercents, sizes);
    return lines.map((line, position) => ({ ...line, rank: ranks[position], prize: prizeAt(position) }));
  }

  /** No entry is written for an amount of 0. */
  private take(booked: Map<string, Booked>, playerId: string): number {
    const amount = booked.get(playerId)?.amount ?? 0;
    booked.delete(playerId);
    return amount;
  }

  private fault(message: string | null): void {
    if (message) this.onFault(message);
  }
}
