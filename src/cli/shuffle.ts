import { pipeline } from 'node:stream/promises';
import { Command, Option } from 'commander';
import { cardName } from '../core/engine/card.js';
import { RULE_CHOICES, RULE_RANGES } from '../core/engine/rules.js';
import { shoeAt, type ShoeRules } from '../core/engine/shoe.js';
import { SetupError } from '../runtime/setup-error.js';
import type { Terminal } from './terminal.js';
import { wholeNumberFrom } from './whole-number.js';

const MAX_SHOES = 1e15;
const SHOES_A_WRITE = 50;

interface Options extends ShoeRules {
  count: number;
  seeds?: boolean;
}

function shoeLine(serverSeed: string, options: Options): string {
  const shoe = shoeAt(options, serverSeed, '', 0);
  const words = options.seeds ? [serverSeed] : [];
  while (shoe.cardsDealt < shoe.size) words.push(cardName(shoe.draw()));
  return `${words.join(' ')}\n`;
}

async function shuffle(terminal: Terminal, options: Options): Promise<void> {
  const { SECURE_CHANCE } = await import('../api/sessions/chance.js');
  function* text(): Generator<string> {
    for (let left = options.count; left > 0; left -= SHOES_A_WRITE) {
      const length = Math.min(left, SHOES_A_WRITE);
      yield Array.from({ length }, () => shoeLine(SECURE_CHANCE.serverSeed(), options)).join('');
    }
  }
  await pipeline(text, terminal.host.stdout).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw new SetupError(`cannot write the shoes: ${error.message}`);
  });
}

export function shuffleCommand(terminal: Terminal): Command {
  const { min, max } = RULE_RANGES.decks;
  return new Command('shuffle')
    .description('Write whole shoes from the production shuffle, one a line, for a test laboratory.')
    .option('--count <number>', 'How many shoes, such as 1000 or 10M.', wholeNumberFrom(1, MAX_SHOES), 1)
    .option('--decks <number>', 'Decks in a shoe.', wholeNumberFrom(min, max), 6)
    .addOption(
      new Option('--variant <name>', 'The game whose deck is used.')
        .choices(RULE_CHOICES.variant)
        .default('classic'),
    )
    .option('--seeds', "Begin each line with the shoe's server seed.")
    .action((options: Options) => shuffle(terminal, options));
}
