// The speed targets of the analysis and the simulator.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { analyseHand } from '../dist/analysis/advice.js';
import { simulate } from '../dist/analysis/simulation/simulate.js';
import { strategyOf } from '../dist/analysis/strategy.js';
import { completeRules, DEFAULT_RULES } from '../dist/engine/rules.js';
import { describeMachine, median, report } from './measure.js';

const REPEATS = 5;
const PEER_ROUNDS = 2e6;
const PEER_BASIC_STRATEGY = 1;
const OWN_ROUNDS = 1e7;

/** All the CPU of a new process, on every thread, Node's own start included. */
function coldCpuSeconds(script) {
  const printCpu = 'const { user, system } = process.cpuUsage(); console.log((user + system) / 1e6);';
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', `${script}; ${printCpu}`]));
}

function benchHouseEdge() {
  const module = JSON.stringify(new URL('../dist/analysis/strategy.js', import.meta.url));
  const script = `(await import(${module})).houseEdgeOf(${JSON.stringify(DEFAULT_RULES)})`;
  const measure = (text) => median(Array.from({ length: 2 * REPEATS + 1 }, () => coldCpuSeconds(text)));
  report('Six-deck house edge from cold', measure(script), 's of CPU', { atMost: 1 });
  report('  of which starting Node', measure(''), 's of CPU');
}

/** Every two cards that are not a pair, against every upcard. */
function benchAdvice() {
  const times = [];
  for (let upcard = 1; upcard <= 10; upcard++) {
    for (let first = 1; first <= 10; first++) {
      for (let second = first + 1; second <= 10; second++) {
        const start = performance.now();
        analyseHand({ rules: DEFAULT_RULES, cards: [first, second], upcard });
        times.push(performance.now() - start);
      }
    }
  }
  report('Advice on a hand that cannot be split, median', median(times), 'ms', { atMost: 10 });
  report('  slowest', Math.max(...times), 'ms');
}

function loadPeer() {
  // Its bundle was built for browsers.
  globalThis.self = globalThis;
  return createRequire(import.meta.url)('@blackjacktrainer/blackjack-simulator').Simulator;
}

/** One seat, flat bets and basic strategy, under the same rules. */
function peerSettings(rules) {
  return {
    hands: PEER_ROUNDS,
    playerStrategy: PEER_BASIC_STRATEGY,
    playerBetSpread: [1000],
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

/** Millions of rounds a second, by the clock. */
async function rate(play) {
  const start = performance.now();
  return (await play()) / (performance.now() - start) / 1000;
}

async function benchSimulator() {
  const Peer = loadPeer();
  const rules = completeRules({ penetrationPercent: 75 });
  const simulation = {
    rules,
    chart: strategyOf(rules).chart,
    rounds: OWN_ROUNDS,
    seed: 'bench',
    fairShuffle: false,
  };
  const own = (threads, changes) =>
    rate(async () => (await simulate({ ...simulation, ...changes }, threads)).rounds);

  // The contenders take turns, so that a busy spell of the machine slows them alike.
  const runs = [];
  for (let run = 0; run < REPEATS; run++) {
    // The peer counts each hand of a split as a round, which is 3% in its favour.
    const peer = await rate(() => new Peer(peerSettings(rules)).run().handsPlayed);
    runs.push({ peer, one: await own(1), two: await own(2, { rounds: 2 * OWN_ROUNDS }) });
  }
  const middle = (figureOf) => median(runs.map(figureOf));
  report(
    'Peer simulator, one core',
    middle((run) => run.peer),
    'M rounds/s',
  );
  report(
    'Simulator, one core',
    middle((run) => run.one),
    'M rounds/s',
  );
  report(
    '  against the peer',
    middle((run) => run.one / run.peer),
    'times',
    { atLeast: 2 },
  );
  report(
    'Simulator, two cores',
    middle((run) => run.two),
    'M rounds/s',
  );
  report(
    '  against one core',
    middle((run) => run.two / run.one),
    'times',
    { atLeast: 1.7 },
  );
  report('Simulator, one core, a shuffle every round', await own(1, { rules: DEFAULT_RULES }), 'M rounds/s');
  report('Simulator, one core, fair shuffle', await own(1, { fairShuffle: true, rounds: 5e5 }), 'M rounds/s');
}

describeMachine();
benchHouseEdge();
benchAdvice();
await benchSimulator();
