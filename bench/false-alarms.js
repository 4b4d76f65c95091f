// How often the advantage report flags simulated players of each kind. The same SEED gives the same figures.
import { PRESETS } from '../dist/core/engine/presets.js';
import { COUNTERS, gameOf, INNOCENTS, verdictsAfter } from '../test/support/bettors.js';
import { report } from './measure.js';

const PLAYERS = Number(process.env.PLAYERS ?? 10_000);
const SEED = process.env.SEED ?? 'false alarms';
const LENGTHS = [100, 300, 1000, 10_000];
/** Only one player in so many plays the last length. */
const ONE_IN = 5;
const PLAYERS_BY_LENGTH = LENGTHS.map(() => PLAYERS).with(-1, Math.ceil(PLAYERS / ONE_IN));
const KINDS = { ...INNOCENTS, ...COUNTERS };

/** By kind, and then by length. */
function flagsAt(decks) {
  const game = gameOf({ ...PRESETS['las-vegas'].rules, decks });
  const flags = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, LENGTHS.map(() => 0)]));
  for (let player = 0; player < PLAYERS; player++) {
    const lengths = player % ONE_IN === 0 ? LENGTHS : LENGTHS.slice(0, -1);
    verdictsAfter(game, lengths, KINDS, `${SEED} ${decks} ${player}`).forEach((verdicts, place) => {
      for (const kind in verdicts) if (verdicts[kind].flagged) flags[kind][place]++;
    });
  }
  return flags;
}

const line = (name, cells) =>
  console.log(name.padEnd(28) + cells.map((cell) => `${cell}`.padStart(8)).join(''));
const percents = (counts) => counts.map((count, place) => (100 * count) / PLAYERS_BY_LENGTH[place]);

const alarms = [];
for (const decks of [6, 2, 1]) {
  const flags = flagsAt(decks);
  console.log(`\nPlayers flagged, with decks ${decks} dealt to 75%`);
  line('rounds dealt', LENGTHS);
  line('players of each kind', PLAYERS_BY_LENGTH);
  for (const kind in flags) line(kind, flags[kind]);
  alarms.push(...Object.keys(INNOCENTS).flatMap((kind) => percents(flags[kind])));
  if (decks === 6)
    report('Counters flagged in 1,000 rounds', percents(flags.counter)[LENGTHS.indexOf(1000)], '%', {
      atLeast: 99.5,
    });
}
console.log();
report(
  'False alarms, over all kinds, lengths and shoes',
  (100 * alarms.reduce((sum, rate) => sum + rate)) / alarms.length,
  'in 10,000',
);
report('  at the worst of them', 100 * Math.max(...alarms), 'in 10,000', { atMost: 20 });
