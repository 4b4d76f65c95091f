// The speed targets of the analysis and the simulator.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { analyseHand } from '../dist/core/analysis/advice.js';
import { countedPlayOf } from '../dist/core/analysis/counting/counted-play.js';
import { SYSTEMS } from '../dist/core/analysis/counting/systems.js';
import { simulate } from '../dist/core/analysis/simulation/simulate.js';
import { strategyOf } from '../dist/core/analysis/strategy.js';
import { CARD_VALUES, TWO_VALUES } from '../dist/core/analysis/unseen.js';
import { completeRules, DEFAULT_RULES } from '../dist/core/engine/rules.js';
import { VARIANT_NAMES, VARIANTS } from '../dist/core/engine/variants/index.js';
import { describeMachine, median, report, timed } from './measure.js';

const REPEATS = 5;
const PEER = fileURLToPath(new URL('peer.js', import.meta.url));
const PEER_ROUNDS = 2e6;
const PEER_BASIC_STRATEGY = 1;
const PEER_ILLUSTRIOUS_18_AND_FAB_4 = 3;
const PEER_UNIT = 1000;
const RAMP = [1, 2, 4, 8, 12];
const OWN_ROUNDS = 1e7;
const RATE = 'M rounds/s';

/** All the CPU of a new process, on every thread, Node's own start included. */
function coldCpuSeconds(script) {
  const printCpu = 'const { user, system } = process.cpuUsage(); console.log((user + system) / 1e6);';
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', `${script}; ${printCpu}`]));
}

function benchHouseEdges() {
  const module = JSON.stringify(new URL('../dist/core/analysis/strategy.js', import.meta.url));
  const measure = (script) => median(Array.from({ length: REPEATS }, () => coldCpuSeconds(script)));
  for (const variant of VARIANT_NAMES) {
    const script = `(await import(${module})).houseEdgeOf(${JSON.stringify(completeRules({ variant }))})`;
    report(`${VARIANTS[variant].name}: six-deck edge from cold`, measure(script), 's of CPU', {
      atMost: variant === 'classic' ? 1 : 5,
    });
  }
  report('  of which starting Node', measure(''), 's of CPU');
}

/** Every two cards that are not a pair, against all that the dealer may show short of a blackjack. */
function unsplittableHands(variant) {
  const rules = completeRules({ variant });
  const dealers = VARIANTS[variant].dealerShowsBoth
    ? TWO_VALUES.filter(([low, high]) => low !== 1 || high !== 10)
    : CARD_VALUES.map((upcard) => [upcard]);
  return dealers.flatMap(([upcard, dealerSecondCard]) =>
    TWO_VALUES.filter(([low, high]) => low !== high).map((cards) => ({
      rules,
      cards,
      upcard,
      dealerSecondCard,
    })),
  );
}

function benchAdvice() {
  for (const variant of VARIANT_NAMES) {
    const times = unsplittableHands(variant).map((question) => {
      const start = performance.now();
      analyseHand(question);
      return performance.now() - start;
    });
    report(`${VARIANTS[variant].name}: advice with no split, median`, median(times), 'ms', {
      atMost: variant === 'classic' ? 10 : 20,
    });
    report('  slowest', Math.max(...times), 'ms');
  }
}

/** One seat, flat bets and basic strategy, under the same rules. */
function peerSettings(rules) {
  return {
    hands: PEER_ROUNDS,
    playerStrategy: PEER_BASIC_STRATEGY,
    playerBetSpread: [PEER_UNIT],
    playerSpots: [1],
    playerCount: 1,
    deckCount: rules.decks,
    penetration: rules.penetrationPercent / 100,
    hitSoft17: rules.dealerHitsSoft17,
    allowDoubleAfterSplit: rules.doubleAfterSplit,
    allowLateSurrender: rules.surrender === 'late',
    allowResplitAces: rules.resplitAces,
    maxHandsAllowed: rules.maxHands,
  };
}

/** Hi-Lo, the only count that it has, with the same ramp, and its own departures and insurance. */
const PEER_COUNTING = {
  playerStrategy: PEER_ILLUSTRIOUS_18_AND_FAB_4,
  playerBetSpread: RAMP.map((units) => units * PEER_UNIT),
};

/** Millions of rounds for each second of CPU, which other programs disturb least, and of the clock. */
async function rates(play) {
  const before = process.cpuUsage();
  const { result: rounds, seconds } = await timed(play);
  const { user, system } = process.cpuUsage(before);
  return { byCpu: rounds / (user + system), byClock: rounds / seconds / 1e6 };
}

async function benchSimulator() {
  const rules = completeRules({ penetrationPercent: 75 });
  const simulation = {
    rules,
    chart: strategyOf(rules).chart,
    rounds: OWN_ROUNDS,
    seed: 'bench',
    fairShuffle: false,
  };
  const tags = SYSTEMS['hi-lo'];
  const { result: play, seconds } = await timed(() => countedPlayOf(rules, tags));
  const counting = { tags, ramp: RAMP, play };
  const peer = (changes) => ({
    byCpu: Number(
      execFileSync(process.execPath, [PEER, JSON.stringify({ ...peerSettings(rules), ...changes })]),
    ),
  });
  const own = (threads, changes) =>
    rates(async () => (await simulate({ ...simulation, ...changes }, threads)).rounds);

  // The contenders take turns, so that a busy spell of the machine slows them alike.
  const runs = [];
  for (let run = 0; run < REPEATS; run++) {
    runs.push({
      one: await own(1),
      peer: peer(),
      counted: await own(1, { counting }),
      peerCounted: peer(PEER_COUNTING),
      two: await own(2, { rounds: 2 * OWN_ROUNDS }),
    });
  }
  const reportMedian = (name, figureOf, ...rest) => report(name, median(runs.map(figureOf)), ...rest);
  reportMedian('Peer simulator, by CPU time', ({ peer }) => peer.byCpu, RATE);
  reportMedian('Simulator, by CPU time', ({ one }) => one.byCpu, RATE);
  reportMedian('  against the peer (the goal is 4)', ({ one, peer }) => one.byCpu / peer.byCpu, 'times', {
    atLeast: 2.5,
  });
  reportMedian('Peer simulator while counting', ({ peerCounted }) => peerCounted.byCpu, RATE);
  reportMedian('Simulator while counting', ({ counted }) => counted.byCpu, RATE);
  reportMedian('  against the peer counting', (run) => run.counted.byCpu / run.peerCounted.byCpu, 'times', {
    atLeast: 2.5,
  });
  reportMedian('  against the peer betting flat', ({ counted, peer }) => counted.byCpu / peer.byCpu, 'times');
  report('  working out the indices first', seconds, 's');
  reportMedian('Simulator, two cores, by the clock', ({ two }) => two.byClock, RATE);
  reportMedian('  against one core', ({ one, two }) => two.byClock / one.byClock, 'times', { atLeast: 1.7 });
  report('Simulator, a shuffle every round', (await own(1, { rules: DEFAULT_RULES })).byCpu, RATE);
  report('Simulator, fair shuffle', (await own(1, { fairShuffle: true, rounds: 5e5 })).byCpu, RATE);
}

describeMachine();
benchHouseEdges();
benchAdvice();
await benchSimulator();
