import { type Command, InvalidArgumentError, Option } from 'commander';
import { freshTrueCount, type Tags } from '../../core/analysis/counting/systems.js';
import type { Betting, Ramp } from '../../core/analysis/simulation/simulation.js';
import type { Rules } from '../../core/engine/rules.js';
import { dealsPastOneRound } from '../../core/engine/shoe.js';
import { SetupError } from '../../runtime/setup-error.js';
import { grouped } from '../odds-text.js';
import { ABOUT_SYSTEM, parseSystem } from '../system-flag.js';
import { parseNumber } from '../whole-number.js';

export interface CountingOptions {
  count?: Tags;
  ramp?: Ramp;
  rampFrom?: number;
  plays?: 'indices' | 'chart';
  bankroll?: number;
}

const DEFAULT_RAMP: Ramp = [1, 2, 4, 8, 12];
const MAX_BETS = 100;
const LEAST_BET = 0.01;
const LARGEST_BET = 1e6;
const LARGEST_BANKROLL = 1e12;

function parseBet(word: string, place: number): number {
  const bet = /^\+?(\d+\.?\d*|\.\d+)$/.test(word) ? Number(word) : NaN;
  // Such as the end of 1,000.
  if (/^00+$|^0\d/.test(word))
    throw new InvalidArgumentError(
      `Bet ${place} is "${word}". Commas part the bets, so write 1000 without one.`,
    );
  if (bet === 0 || (bet >= LEAST_BET && bet <= LARGEST_BET)) return bet;
  throw new InvalidArgumentError(
    `Each bet must be 0, or a number of units from ${LEAST_BET} to ${grouped(LARGEST_BET)}, as in ` +
      `${DEFAULT_RAMP.join()}. Bet ${place} is ${word ? `"${word}"` : 'empty'}.`,
  );
}

/** Commas, semicolons or spaces part the bets, and the list may be pasted from JSON. */
function parseRamp(text: string): Ramp {
  const list = text.replace(/^\s*\[?\s*|[\s,;]*\]?\s*$/g, '');
  if (list.includes(';') && list.includes(','))
    throw new InvalidArgumentError('It has both commas and semicolons. Write a fraction with a point: 1.5.');
  const words = list.split(/\s*[,;]\s*|\s+/);
  if (words.length > MAX_BETS) throw new InvalidArgumentError(`It may have at most ${MAX_BETS} bets.`);
  const ramp = words.map((word, index) => parseBet(word, index + 1));
  if (!ramp.some((bet) => bet > 0))
    throw new InvalidArgumentError('It must have a bet above 0, or every round is sat out.');
  return ramp;
}

function parseCount(text: string): number {
  const count = text.trim().replace('−', '-');
  if (/^[+-]?\d{1,4}$/.test(count)) return Number(count);
  throw new InvalidArgumentError('It must be a whole true count, from -9999 to 9999.');
}

function parseBankroll(text: string): number {
  const units = parseNumber(text);
  if (units > 0 && units <= LARGEST_BANKROLL) return units;
  throw new InvalidArgumentError(
    `It must be a number of units above 0, and at most ${grouped(LARGEST_BANKROLL)}.`,
  );
}

export function withCountingFlags(command: Command): Command {
  return command
    .optionsGroup('Counting:')
    .option(
      '--count <system>',
      `Count cards, in a shoe that is dealt past one round: ${ABOUT_SYSTEM}`,
      parseSystem,
    )
    .option(
      '--ramp <bets>',
      'The bets, in units, at true counts of 0 or less, 1, 2 and so on. The last goes for all higher counts, ' +
        `and 0 sits out. (default: ${DEFAULT_RAMP.join()})`,
      parseRamp,
    )
    .option(
      '--ramp-from <count>',
      "Move the ramp's first bet from 0 to this true count. The default ramp begins at a fresh shoe's: -4 for ko.",
      parseCount,
    )
    .addOption(
      new Option(
        '--plays <how>',
        'By default, play by the computed indices and insure by the count. "chart" does neither.',
      ).choices(['indices', 'chart']),
    )
    .option('--bankroll <units>', 'Give the risk of ever losing so many units.', parseBankroll);
}

/** An unbalanced count begins below 0, where a ramp from 0 would miss most of the good shoes. */
export function bettingOf({ ramp, rampFrom }: CountingOptions, rules: Rules, tags: Tags): Betting {
  if (ramp) return { ramp, rampFrom };
  return { ramp: DEFAULT_RAMP, rampFrom: rampFrom ?? freshTrueCount(rules, tags) };
}

export function checkCountingFlags(options: CountingOptions, rules: Rules, seats: number): void {
  const stray = (['ramp', 'rampFrom', 'plays', 'bankroll'] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (!options.count && stray)
    throw new SetupError(`--${stray.replace('From', '-from')} needs a count, such as --count hi-lo.`);

  if (options.count && !dealsPastOneRound(rules, seats)) {
    throw new SetupError(
      '--count needs a shoe that is dealt past one round, and this one is shuffled for every round. ' +
        `Give --penetration-percent ${rules.penetrationPercent === 0 ? '75, for example' : `more than ${rules.penetrationPercent}`}.`,
    );
  }
}
