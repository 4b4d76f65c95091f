import { Command } from 'commander';
import { Settings } from '../config/settings.js';
import { signingKeyFile } from '../config/stored-keys.js';

function aboutTheKey({ databaseUrl, signingKey, dataDir }: Settings): string {
  return databaseUrl || signingKey
    ? 'Before you serve, replace SIGNING_KEY with one from "blackjack keygen", under a new name.'
    : `Before you serve, delete ${signingKeyFile(dataDir)}. The service then makes a new key.`;
}

async function recover({ disableWebhooks = false }: { disableWebhooks?: boolean }): Promise<void> {
  const settings = new Settings(process.env);
  const { recoverDatabase } = await import('../server/recover-database.js');
  const {
    lastChangeAt,
    journalId,
    tokensEnded,
    keysRevoked,
    sessionsClosed,
    roundsPlayedOut,
    damagedSessionIds,
  } = await recoverDatabase(settings, disableWebhooks, console.log);
  console.log(`Rounds played out: ${roundsPlayedOut}
Sessions closed: ${sessionsClosed}
Tokens ended: ${tokensEnded}
Staff keys revoked: ${keysRevoked}
New journalId: ${journalId}

A restore forks the journal, so the old signing key would contradict checkpoints that it has signed.
${aboutTheKey(settings)}

You may serve this database now. Whatever happened after ${lastChangeAt ?? 'it was made'} is not in it.
From your own records, apply again:
  - players created since
  - deposits and withdrawals, each with its first Idempotency-Key, so that none is paid twice
  - what was won and lost since, as transfers
  - tables created, paused or retired
  - self-exclusions, suspensions and limits, before any player gets a token
  - renamings and erasures
  - webhooks created, deleted or given a new secret
Make new staff keys with OPERATOR_KEY, then launch the players again or give them new tokens.
Give your auditor the new verifier key: receipts, digests and checkpoints from after that time no longer match.`);
  if (damagedSessionIds.length === 0) return;
  console.error(
    `blackjack: These sessions are damaged or need another SEED_KEY, and stay open: ${damagedSessionIds.join(', ')}.`,
  );
  process.exitCode = 1;
}

export function recoverCommand(): Command {
  return new Command('recover')
    .description(
      'Make a restored database safe to serve: play out its rounds, close its sessions and end its credentials.',
    )
    .option('--disable-webhooks', 'stop every webhook until it is rewound')
    .addHelpText(
      'after',
      '\nRun it after every restore, with no replica serving. It uses DATABASE_URL or, if that is unset, DATA_DIR.',
    )
    .action(recover);
}
