import { dealsPastOneRound } from '../../engine/shoe.js';
import { effectsFrom, shoesForEffects, worthOfShoe } from '../counting/effects.js';
import { sideBetEdge } from '../side-bet-edge.js';
import { ChartPlayer } from '../simulation/chart-player.js';
import { houseEdgeOf, strategyOf } from '../strategy.js';
import { byBetSizing } from './by-bet-sizing.js';
import { byHiLo, richShoeEdge } from './by-hi-lo.js';
import { byOtherSeats, waysThatMayGain } from './by-other-seats.js';
import { byRules } from './by-rules.js';
import { bySideBets } from './by-side-bets.js';
import type { Method, Win } from './method.js';
import type { Terms } from './terms.js';

/** Its figures are those of the best method, or 0 where none gains. */
export interface Exposure extends Win {
  beatable: boolean;
  /** The best strategy of each method that gains, the best first. */
  methods: Method[];
}

function byCounting(terms: Terms, edge: number): Method[] {
  const { rules } = terms;
  const effects = effectsFrom(shoesForEffects(rules).map((shoe) => houseEdgeOf(rules, shoe)));
  const watcher = {
    terms,
    player: new ChartPlayer(strategyOf(rules).chart),
    worthOf: worthOfShoe(rules, effects),
  };
  const plain = byHiLo(terms, edge, richShoeEdge(rules));
  return [
    byBetSizing(watcher),
    ...(plain ? [plain] : []),
    ...(terms.sideBets.length > 0 ? [bySideBets(watcher)] : []),
  ];
}

/** What a program could win at a table. Its cards come from fixed seeds, so the same terms give the same answer. */
export function exposureOf(terms: Terms): Exposure {
  const { rules } = terms;
  const edge = houseEdgeOf(rules);
  const sideEdges = terms.sideBets.map((type) => sideBetEdge(type, rules));
  const methods = [
    byRules(terms, edge, sideEdges),
    ...waysThatMayGain(terms, edge).map((way) => byOtherSeats(terms, edge, way)),
    ...(dealsPastOneRound(rules) ? byCounting(terms, edge) : []),
  ]
    .filter(({ winPerRound }) => winPerRound > 0)
    .sort((a, b) => b.winPerRound - a.winPerRound)
    .filter(({ method }, index, all) => all.findIndex((other) => other.method === method) === index);
  const { winPerRound = 0, standardError = 0 } = methods[0] ?? {};
  return { beatable: methods.length > 0, winPerRound, standardError, methods };
}
