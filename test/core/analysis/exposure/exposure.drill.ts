import { builtInTables } from '../../../../src/api/tables/table.js';
import { byOtherSeats, waysThatMayGain } from '../../../../src/core/analysis/exposure/by-other-seats.js';
import { exposureOf } from '../../../../src/core/analysis/exposure/exposure.js';
import { termsOf } from '../../../../src/core/analysis/exposure/terms.js';
import { actOrStand, ChartPlayer } from '../../../../src/core/analysis/simulation/chart-player.js';
import { FastWords } from '../../../../src/core/analysis/simulation/fast-words.js';
import { strategyOf } from '../../../../src/core/analysis/strategy.js';
import { valueOf } from '../../../../src/core/engine/card.js';
import { PRESETS } from '../../../../src/core/engine/presets.js';
import { Round } from '../../../../src/core/engine/round.js';
import { Shoe } from '../../../../src/core/engine/shoe.js';
import { VARIANT_NAMES } from '../../../../src/core/engine/variants/index.js';
import { termsFor } from '../../../support/exposure.js';

const LAST_CARDS = { decks: 1, penetrationPercent: 90, surrender: 'none' };
const FOUND_ELSEWHERE = { 'las-vegas': 120, 'single-deck': 1000 };

test.each(builtInTables().map((table) => [table.id, table]))(
  '%s is live only if it cannot be beaten',
  (id, table) => {
    const { beatable, winPerRound, standardError, methods } = exposureOf(termsOf(table));
    expect(beatable).toBe(!table.live);
    if (table.live) expect([winPerRound, methods]).toEqual([0, []]);
    else expect(winPerRound - 3 * standardError).toBeGreaterThan(FOUND_ELSEWHERE[id] ?? 0);
    if (id === 'las-vegas') expect(methods.map(({ method }) => method)).toEqual(['bet-sizing', 'side-bet']);
  },
);

test.each([
  [{ rules: { penetrationPercent: 2 } }, ['bet-sizing']],
  [{ rules: { penetrationPercent: 75 }, seats: 1, maxBet: 100 }, ['bet-sizing']],
  [{ rules: { decks: 1 } }, ['other-seats', 'rules']],
  [{ rules: { decks: 1, dealerHitsSoft17: true, blackjackPays: '6:5' } }, []],
  // Six cheap seats draw cards for the last one to see.
  [{ rules: { decks: 1, blackjackPays: '6:5' }, minBet: 10, maxBet: 500_000 }, ['other-seats']],
  // Only the last cards of the shoe overcome such edges. Zen's indices have won at both in simulation.
  [{ rules: { ...LAST_CARDS, tieReturns: 'none' }, seats: 1, maxBet: 15_000 }, ['bet-sizing']],
  [{ rules: { ...LAST_CARDS, tieReturns: 'half' }, seats: 1, maxBet: 1000 }, ['bet-sizing']],
  [{ rules: { decks: 8, penetrationPercent: 10, blackjackPays: '6:5' } }, []],
  [{ rules: { variant: 'switch', decks: 2, penetrationPercent: 90, maxHands: 1 }, seats: 1 }, ['bet-sizing']],
])('%j is beaten by %j', (table, names) => {
  expect(exposureOf(termsFor(table)).methods.map(({ method }) => method)).toEqual(names);
});

function meanOf(rounds, winOfRound) {
  let [sum, squares] = [0, 0];
  for (let round = 0; round < rounds; round++) {
    const win = winOfRound();
    sum += win;
    squares += win * win;
  }
  return { mean: sum / rounds, error: Math.sqrt(squares) / rounds };
}

const netOf = ({ seats }) => seats.reduce((sum, { payout, wagered }) => sum + payout - wagered, 0);

test('a plain Hi-Lo counter who leaves bad shoes really wins most of the figure, and no more', () => {
  const { rules } = PRESETS['las-vegas'];
  const player = new ChartPlayer(strategyOf(rules).chart);
  const shoe = new Shoe(rules, new FastWords('a counter'));
  let running = 0;
  const draw = () => {
    const card = shoe.draw();
    running += [0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1][valueOf(card)];
    return card;
  };
  const { mean, error } = meanOf(6e6, () => {
    if (running < 0 || shoe.isSpent(rules.penetrationPercent)) {
      shoe.gather();
      running = 0;
    }
    const amount = running * 52 >= shoe.size - shoe.cardsDealt ? 50_000 : 100;
    const round = new Round(rules, { draw }, [{ seat: 1, amount }]);
    while (round.phase !== 'settled') actOrStand(round, player.decide(round));
    return netOf(round);
  });
  const { winPerRound } = exposureOf(termsFor({ rules, seats: 1 }));
  expect(mean - 3 * error).toBeLessThan(winPerRound);
  expect(mean + 3 * error).toBeGreaterThan(0.7 * winPerRound);
});

test.each(VARIANT_NAMES.flatMap((variant) => [1, 2].map((decks) => [variant, decks])))(
  "in %s with %d decks, the last seat gains less from the others' cards than the bounds that spare a simulation",
  (variant, decks) => {
    const terms = termsFor({ rules: { variant, decks }, minBet: 10, maxBet: 1e7 });
    for (const way of ['playing', 'scouting']) {
      let edge = 1;
      while (!waysThatMayGain(terms, edge).includes(way)) edge *= 0.99;
      expect(byOtherSeats(terms, edge, way).winPerRound).toBeLessThan(0);
    }
  },
);
