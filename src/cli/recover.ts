import { Command } from 'commander';
import { Settings } from '../config/settings.js';

async function recover(): Promise<void> {
  const settings = new Settings(process.env);
  const { recoverDatabase } = await import('../server/recover-database.js');
  const { lastChangeAt, tokensEnded, sessionsClosed, roundsPlayedOut, damagedSessionIds } =
    await recoverDatabase(settings, console.log);
  console.log(`Rounds played out: ${roundsPlayedOut}
Sessions closed: ${sessionsClosed}
Tokens ended: ${tokensEnded}

You may serve this database now. Whatever happened after ${lastChangeAt ?? 'it was made'} is not in it.
From your own records, apply again:
  - players created since
  - deposits and withdrawals, each with its first Idempotency-Key, so that none is paid twice
  - what was won and lost since, as transfers
  - tables created or retired
  - exclusions and suspensions: give those players no token
Then give each other player a new token, with POST /v1/players/{id}/tokens.
Tell your auditor: receipts and digests from after that time no longer match.`);
  if (damagedSessionIds.length === 0) return;
  console.error(`blackjack: These sessions are damaged, and stay open: ${damagedSessionIds.join(', ')}.`);
  process.exitCode = 1;
}

export function recoverCommand(): Command {
  return new Command('recover')
    .description(
      'Make a restored database safe to serve: play out its rounds, close its sessions and end its tokens.',
    )
    .addHelpText(
      'after',
      '\nRun it after every restore, with no replica serving. It uses DATABASE_URL or, if that is unset, DATA_DIR.',
    )
    .action(recover);
}
