import { Command } from 'commander';
import { NEW_SIGNING_KEY } from '../runtime/secrets/service-keys.js';
import type { RestoredWallet } from '../store/maintenance/recovery-steps.js';
import type { Terminal } from './terminal.js';

async function recoverFromMove(terminal: Terminal): Promise<void> {
  const settings = terminal.settings();
  const { acceptMove } = await import('../store/maintenance/accept-move.js');
  const { recoveryServices } = await import('../server/offline-app.js');
  terminal.say(
    (await acceptMove(settings, recoveryServices, terminal.say))
      ? 'You may serve this database now, with the same keys. Never serve the one that it was copied from again.'
      : 'This database is not known to be a copy, so there was nothing to do.',
  );
}

function aboutWallets(wallets: RestoredWallet[]): string {
  const lines = wallets.map(
    ({ id, origin, pendingDebits, pendingDebts }) =>
      `  ${id}, at ${origin}: ${pendingDebts} credits and rollbacks to send, ${pendingDebits} pending debits to roll back`,
  );
  return `
No wallet was called. Each wallet is disabled, since its URL or secret may have changed:
${lines.join('\n')}
Compare each wallet's own records with GET /v1/wallets/{id}/transactions, and correct the wallet, not this service:
  - calls after the last change are unknown here, so a later round may have a debit that nothing will credit or roll back
  - a debit that was pending is rolled back, though it may have been staked and its round paid
  - a round that was played out again has the same credit id, but perhaps another amount
  - a credit or a rollback that staff have since settled by hand is sent again
Then set each URL with PATCH /v1/wallets/{id}, which enables the wallet and sends what is pending.`;
}

async function recoverFromLoss(terminal: Terminal): Promise<void> {
  const settings = terminal.settings();
  const { recoverDatabase } = await import('../store/maintenance/recover-database.js');
  const { recoveryServices } = await import('../server/offline-app.js');
  const recovery = await recoverDatabase(settings, recoveryServices, terminal.say);
  const { lastChangeAt, verifierKey, damagedSessionIds } = recovery;
  const aboutTheKey = verifierKey
    ? `The folder has a new signing-key. Its verifier key: ${verifierKey}`
    : `Before you serve, set SIGNING_KEY to a new one from "${NEW_SIGNING_KEY}", under a new name.`;
  const aboutOperatorKey = recovery.hasNewOperatorKey
    ? '\nThe folder has a new operator-key. If you set OPERATOR_KEY from that file, set it again.'
    : '';
  terminal.say(`Rounds played out: ${recovery.roundsPlayedOut}
Sessions closed: ${recovery.sessionsClosed}
Tokens ended: ${recovery.tokensEnded}
Staff keys revoked: ${recovery.keysRevoked}
Webhooks disabled: ${recovery.webhooksDisabled}
New journalId: ${recovery.journalId}

A restore forks the journal, so the old signing key is refused from now on.
${aboutTheKey}${aboutOperatorKey}

Whatever happened after ${lastChangeAt ?? 'the database was made'} is not in it.
From your own records, apply again:
  - currencies registered and players created since
  - deposits and withdrawals, each with its first Idempotency-Key, so that none is paid twice
  - what was won and lost since, as adjustments
  - tables created, paused or retired
  - tournaments created or cancelled; one whose end has passed is paid anew, so take its prizes off the adjustments
  - self-exclusions, suspensions and limits, before any player gets a token
  - renamings and erasures
  - webhooks created, deleted or given a new secret
Rewind each webhook that you still want, which enables it again.
Make new staff keys with OPERATOR_KEY, then launch the players again or give them new tokens.
Give your auditor the new verifier key: receipts, digests and checkpoints from after that time no longer match.`);
  if (recovery.wallets.length > 0) terminal.say(aboutWallets(recovery.wallets));
  if (damagedSessionIds.length === 0) return;
  terminal.complain(
    `blackjack: These sessions are damaged or need another SEED_KEY, and stay open: ${damagedSessionIds.join(', ')}.`,
  );
  terminal.host.exitCode = 1;
}

export function recoverCommand(terminal: Terminal): Command {
  return new Command('recover')
    .description(
      'Make a restored database safe to serve: close its sessions, end its credentials, disable its webhooks and wallets, and retire its signing key.',
    )
    .option('--nothing-lost', 'after a planned move that lost no write: only let the copy serve')
    .addHelpText(
      'after',
      "\nStop every replica first. Give it the service's settings as they were: DATABASE_URL or DATA_DIR, SEED_KEY and the old SIGNING_KEY.",
    )
    .action(({ nothingLost }: { nothingLost?: boolean }) =>
      (nothingLost ? recoverFromMove : recoverFromLoss)(terminal),
    );
}
