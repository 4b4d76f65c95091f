import { Command, InvalidArgumentError } from 'commander';
import { BALANCE_RANGE, type CheckWalletOptions } from './check-wallet/options.js';
import { playerId } from './player-id.js';
import type { Terminal } from './terminal.js';
import { outlastReader } from './verdict.js';

const HELP = `
The wallet needs a test player that has these ids and may bet, with a balance of
${BALANCE_RANGE} in the currency's smallest unit. Nothing else may move its money
meanwhile. Never name a customer: the check stakes the whole balance in made-up
rounds, and then puts it back. No service needs to run.

The secret is taken from WALLET_SECRET, unless a flag gives it.

Exits 0 if all holds, 1 on a fault, and 2 if it could not finish.`;

function walletUrl(typed: string): URL {
  const url = URL.parse(typed.trim());
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new InvalidArgumentError(
    "Give the wallet's address with no user name or password, such as https://casino.example/wallet.",
  );
}

function shortText(typed: string): string {
  const text = typed.trim();
  if (text.length < 1 || text.length > 255) throw new InvalidArgumentError('It must be 1 to 255 characters.');
  return text;
}

// The service sends codes in upper case, and slugs in lower case, however they were typed.
const code = (typed: string): string => shortText(typed).toUpperCase();
const slug = (typed: string): string => shortText(typed).toLowerCase();

export function checkWalletCommand(terminal: Terminal): Command {
  return new Command('check-wallet')
    .description("Try an operator's wallet with a test player, and name what it gets wrong.")
    .argument('<url>', "The wallet's endpoint.", walletUrl)
    .option('--secret-file <file>', "A file with the wallet's secret, or - for standard input.")
    .option('--secret <secret>', 'The secret itself, which other users of this machine can then see.')
    .option('--external-id <id>', "The test player's externalId.", shortText, 'check-wallet')
    .option('--player-id <id>', 'Its playerId.', playerId, '00000000-0000-4000-8000-000000000000')
    .option('--currency <code>', 'Its currency.', code, 'EUR')
    .option('--no-currency', 'It has plain chips.')
    .option('--brand <brand>', 'Its brand. By default it has none.', slug)
    .option('--table-id <id>', 'The table that the calls name.', slug, 'classic')
    .addHelpText('after', HELP)
    .action(async (url: URL, options: CheckWalletOptions) => {
      const { runCheckWallet } = await import('./check-wallet/run.js');
      outlastReader(terminal);
      await runCheckWallet(terminal, url, options);
    });
}
