// Simulated players on the real engine, for the advantage report's tests and its benchmark.
import { AdvantageTally } from '../../dist/core/analysis/counting/advantage.js';
import { effectsFrom, shoesForEffects } from '../../dist/core/analysis/counting/effects.js';
import { gaugeOf, ShoeWatch } from '../../dist/core/analysis/counting/shoe-watch.js';
import { ChartPlayer } from '../../dist/core/analysis/simulation/chart-player.js';
import { FastWords } from '../../dist/core/analysis/simulation/fast-words.js';
import { houseEdgeOf, strategyOf } from '../../dist/core/analysis/strategy.js';
import { valueOf } from '../../dist/core/engine/card.js';
import { Round } from '../../dist/core/engine/round.js';
import { Shoe } from '../../dist/core/engine/shoe.js';

const [LOW, HIGH, TABLE_MAX] = [100, 2000, 10_000];
const hiLo = (value) => (value === 1 || value === 10 ? -1 : value <= 6 ? 1 : 0);
const highOrLow = (chance) => (chance() < 0.17 ? HIGH : LOW);

/** Each gives its bet from its last, from what it knows before the round, and from chance. 0 sits out. */
export const INNOCENTS = {
  flat: () => LOW,
  random: (bet, known, chance) => highOrLow(chance),
  martingale: (bet, { lastNet }) => (lastNet < 0 ? Math.min(2 * bet, TABLE_MAX) : lastNet > 0 ? LOW : bet),
  'a unit more after a loss': (bet, { lastNet }) =>
    Math.min(Math.max(bet - LOW * Math.sign(lastNet), LOW), HIGH),
  'raising after wins': (bet, { lastNet }) => (lastNet > 0 ? Math.min(2 * bet, 8 * LOW) : LOW),
  streaky: (bet, known, chance) => (chance() < 0.1 ? highOrLow(chance) : bet),
  'one bet a shoe': (bet, { firstCard }, chance) => (firstCard === 0 ? highOrLow(chance) : bet),
  'coming and going': (bet, known, chance) => (chance() < 0.1 ? LOW - bet : bet),
};

export const COUNTERS = {
  counter: (bet, { trueCount }) => (trueCount >= 2 ? HIGH : LOW),
  'cautious counter': (bet, { trueCount }) => LOW * Math.min(Math.max(trueCount, 1), 4),
  'counter a round late': (bet, { lastCount }) => (lastCount >= 2 ? HIGH : LOW),
  'only in good shoes': (bet, { trueCount }) => (trueCount >= 2 ? LOW : 0),
};

const effectsOf = (rules) => effectsFrom(shoesForEffects(rules).map((shoe) => houseEdgeOf(rules, shoe)));

export function gameOf(rules, effects = effectsOf(rules)) {
  return { rules, gauge: gaugeOf(rules, effects), player: new ChartPlayer(strategyOf(rules).chart) };
}

/** One seat's rounds by the chart. Bets change no card, so every kind of player can be tried on the same ones. */
export function dealRounds({ rules, player }, count, seed) {
  const shoe = new Shoe(rules, new FastWords(seed));
  const rounds = [];
  for (let [running, lastNet, lastCount] = [0, 0, 0]; rounds.length < count;) {
    const [firstCard, cards] = [shoe.cardsDealt, []];
    const trueCount = Math.floor((running * 52) / (shoe.size - firstCard));
    rounds.push({ firstCard, cards, trueCount, lastNet, lastCount });
    const draw = () => {
      const card = shoe.draw();
      cards.push(valueOf(card));
      return card;
    };
    shoe.beginRound();
    const round = new Round(rules, { draw }, [{ seat: 1, amount: LOW }]);
    while (round.phase !== 'settled') if (round.act(player.decide(round)) !== null) round.act('stand');
    lastNet = round.seats[0].payout - round.seats[0].wagered;
    lastCount = trueCount;
    for (const value of cards) running += hiLo(value);
    if (shoe.isSpent(rules.penetrationPercent)) {
      shoe.gather();
      running = lastCount = 0;
    }
  }
  return rounds;
}

/** Has each kind bet on the rounds, and gives the wagers of each round. A kind's name is its `playerId`. */
export function* wagersOn({ gauge }, rounds, kinds, seed) {
  const words = new FastWords(`bets ${seed}`);
  const chance = () => words.next() / 2 ** 32;
  const bettors = Object.entries(kinds).map(([name, choose]) => ({ name, choose, bet: LOW }));
  let watch;
  for (const round of rounds) {
    const { firstCard, cards } = round;
    if (firstCard === 0) watch = new ShoeWatch(gauge);
    const bets = new Map();
    for (const bettor of bettors) {
      bettor.bet = bettor.choose(bettor.bet, round, chance);
      if (bettor.bet > 0) bets.set(bettor.name, bettor.bet);
    }
    yield watch.see({ firstCard, cards, stacked: false, bets });
  }
}

/** Each kind's verdict after each of these numbers of rounds. */
export function verdictsAfter(game, lengths, kinds, seed) {
  const tallies = Object.fromEntries(Object.keys(kinds).map((name) => [name, new AdvantageTally()]));
  const verdicts = [];
  let dealt = 0;
  for (const wagers of wagersOn(game, dealRounds(game, lengths.at(-1), seed), kinds, seed)) {
    for (const wager of wagers) tallies[wager.playerId].add('table', wager);
    if (lengths.includes(++dealt))
      verdicts.push(
        Object.fromEntries(Object.entries(tallies).map(([name, tally]) => [name, tally.verdict()])),
      );
  }
  return verdicts;
}
