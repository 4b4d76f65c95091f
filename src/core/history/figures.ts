import { type CardEvidence, CardTally } from '../analysis/card-tally.js';
import { firstDealOf } from '../analysis/first-deal.js';
import type { HouseEdges, ReturnRows } from '../analysis/returns-tally.js';
import { sideBetEdge } from '../analysis/side-bet-edge.js';
import { houseEdgeOf } from '../analysis/strategy.js';
import type { ExportedRound } from '../audit/receipt.js';
import { type Chips, type ChipsFields, chipsOf, fieldsOf } from '../books/chips.js';
import type { RoundRecord } from '../engine/record.js';
import { arePlayable, completeRules, type Rules } from '../engine/rules.js';
import type { SideBetType } from '../engine/side-bets.js';
import { variantOf } from '../engine/variants/index.js';
import { DailySums, stakesOf } from './daily-sums.js';
import { startOfRound } from './round-id.js';

/** The first moment of the year 10000, whose dates no longer have ten characters. */
const END_OF_DATES = Date.UTC(10_000, 0);

export type RoundUnderWay = Pick<RoundRecord, 'id' | 'sandbox' | 'currency' | 'tournamentId'>;

interface Period extends ChipsFields {
  from: null;
  to: string;
}

/** What `GET /v1/reports/cards` and `GET /v1/reports/returns` answer for one kind of chips. */
export interface Reports {
  cards: Period & CardEvidence & { waitingForRoundId: string | null; damagedRounds: number };
  returns: Period & ReturnRows;
}

interface Tallies {
  cards: CardTally;
  damagedDeals: number;
  sums: DailySums;
}

/** The cards report and the returns, worked out from a journal's rounds. It keeps nothing of a single round. */
export class Figures {
  /** Rounds that are in neither report, since their terms, time or amounts make no sense. */
  unreadableRounds = 0;
  private readonly byChips = new Map<Chips, Tallies>();
  /** A table's terms never change, and it is the audit that checks this. */
  private readonly rulesByTable = new Map<string, Rules>();
  private readonly oldestUnderWay = new Map<Chips, { id: string; startedAt: number }>();
  private readonly edges = new Map<string, number>();
  private lastSettledAt = 0;

  /**
   * As in the service, the cards of each kind of chips are counted only up to its oldest round under way. Past it,
   * players could pick the cards that count by leaving some hands unfinished.
   */
  constructor(underWay: Iterable<RoundUnderWay> = []) {
    for (const round of underWay) {
      const { id } = round;
      const startedAt = startOfRound(id).getTime();
      if (round.tournamentId || Number.isNaN(startedAt)) continue;
      const oldest = this.oldestUnderWay.get(chipsOf(round));
      if (!oldest || id < oldest.id) this.oldestUnderWay.set(chipsOf(round), { id, startedAt });
    }
  }

  /** Takes settled rounds in any order. It never throws, whatever the round holds. */
  add(round: ExportedRound): void {
    try {
      if (!round.tournamentId) this.count(round);
    } catch {
      this.unreadableRounds++;
    }
  }

  /** For each kind of chips that has rounds. The period ends just after the last of them all. */
  reports(): Map<Chips, Reports> {
    const kinds = [...this.byChips].sort(([a], [b]) => (a < b ? -1 : 1));
    return new Map(kinds.map(([chips, tallies]) => [chips, this.reportsOf(chips, tallies)]));
  }

  private count(round: ExportedRound): void {
    const chips = chipsOf(round);
    const settledAt = Date.parse(round.settledAt ?? '');
    if (typeof chips !== 'string' || !(settledAt >= 0 && settledAt < END_OF_DATES))
      throw new RangeError('the round has no chips or no time');
    const rules = this.rulesOf(round);
    const stakes = stakesOf(round, variantOf(rules).startingHands);
    const countsCards = round.shoe.firstCard === 0 && !this.isHeldBack(chips, round.id);

    const tallies = this.talliesOf(chips);
    this.lastSettledAt = Math.max(this.lastSettledAt, settledAt);
    if (round.stacked) return;
    tallies.sums.add(round.tableId, settledAt, stakes);
    try {
      if (countsCards) tallies.cards.add(firstDealOf(round.events), rules);
    } catch {
      tallies.damagedDeals++;
    }
  }

  private isHeldBack(chips: Chips, roundId: string): boolean {
    const underWay = this.oldestUnderWay.get(chips);
    return underWay !== undefined && startOfRound(roundId).getTime() >= underWay.startedAt;
  }

  private rulesOf({ tableId, table }: ExportedRound): Rules {
    const known = this.rulesByTable.get(tableId);
    if (known) return known;
    const rules = completeRules(table.rules);
    // Forged rules could keep the analysis running for ever.
    if (typeof tableId !== 'string' || !arePlayable(rules)) throw new RangeError('there is no such table');
    this.rulesByTable.set(tableId, rules);
    return rules;
  }

  private talliesOf(chips: Chips): Tallies {
    let tallies = this.byChips.get(chips);
    if (!tallies) {
      tallies = { cards: new CardTally(), damagedDeals: 0, sums: new DailySums() };
      this.byChips.set(chips, tallies);
    }
    return tallies;
  }

  private reportsOf(chips: Chips, { cards, damagedDeals, sums }: Tallies): Reports {
    const end = this.lastSettledAt + 1;
    const until = (to: number): Period => ({
      from: null,
      to: new Date(to).toISOString(),
      ...fieldsOf(chips),
    });
    const underWay = this.oldestUnderWay.get(chips);
    const waitingFor = underWay && underWay.startedAt < end ? underWay : undefined;
    const tally = sums.tally();
    const edges = new Map(tally.played.map(([id, sideBets]) => [id, this.edgesOf(id, sideBets)]));
    return {
      cards: {
        ...until(waitingFor?.startedAt ?? end),
        waitingForRoundId: waitingFor?.id ?? null,
        damagedRounds: damagedDeals,
        ...cards.evidence(),
      },
      returns: { ...until(end), ...tally.rows(edges) },
    };
  }

  /** An edge takes a while, so tables that differ only in what it does not depend on share it. */
  private edgesOf(tableId: string, sideBets: SideBetType[]): HouseEdges {
    const rules = { ...(this.rulesByTable.get(tableId) as Rules), penetrationPercent: 0 };
    const once = (terms: unknown, workOut: () => number): number => {
      const key = JSON.stringify(terms);
      const edge = this.edges.get(key) ?? workOut();
      this.edges.set(key, edge);
      return edge;
    };
    const edgeOf = (type: SideBetType): number =>
      once([type, rules.variant, rules.decks], () => sideBetEdge(type, rules));
    return {
      main: once(rules, () => houseEdgeOf(rules)),
      sideBets: new Map(sideBets.map((type) => [type, edgeOf(type)])),
    };
  }
}
