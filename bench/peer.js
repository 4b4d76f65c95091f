// Prints the peer simulator's millions of rounds for a second of CPU. It has its own process, since ours sets a V8 flag.
import { createRequire } from 'node:module';

// Its bundle was built for browsers.
globalThis.self = globalThis;
const { Simulator } = createRequire(import.meta.url)('@blackjacktrainer/blackjack-simulator');
const settings = JSON.parse(process.argv[2]);

// Unlike ours, it is not charged for its start.
new Simulator({ ...settings, hands: settings.hands / 5 }).run();
const before = process.cpuUsage();
// It counts each hand of a split as a round, which is 3% in its favour.
const { handsPlayed } = new Simulator(settings).run();
const { user, system } = process.cpuUsage(before);
console.log(handsPlayed / (user + system));
