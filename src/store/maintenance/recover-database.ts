import { randomUUID } from 'node:crypto';
import { verifierKeyText } from '../../core/audit/checkpoint.js';
import { seedKeysOf } from '../../runtime/secrets/service-keys.js';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import { logEntry } from '../writes/operator-log.js';
import { seedKeysLacked } from './encrypt-secrets.js';
import { type Assemble, lastChangeIn, withDatabase, writeChecked } from './offline-work.js';
import { awaitSilence, requireSamePulse } from './presence.js';
import {
  closeSessions,
  type Closings,
  endTokens,
  type RestoredWallet,
  restoredWallets,
  revokeKeys,
} from './recovery-steps.js';
import { replaceStoredOperatorKey, replaceStoredSigningKey, signingKeysAtHand } from './retired-keys.js';

export interface Recovery extends Closings {
  /** The time of the last ledger entry or staff action that the database held; null if it held none. */
  lastChangeAt: string | null;
  /** New, since indexes of the journal that were given out after the backup will be used again. */
  journalId: string;
  webhooksDisabled: number;
  tokensEnded: number;
  keysRevoked: number;
  /** Of the key that the embedded database has made. */
  verifierKey?: string;
}

/**
 * Makes a restored database safe to serve. Its shoes may have been dealt and revealed since the backup, and its
 * credentials ended. Each step is a command of its own, so a run that was cut short is simply run again.
 */
export function recoverDatabase(
  settings: Settings,
  assemble: Assemble,
  tell: (news: string) => void,
): Promise<Recovery & { wallets: RestoredWallet[]; hasNewOperatorKey: boolean }> {
  return withDatabase(settings, tell, async (database) => {
    const pulse = await awaitSilence(database, settings.waits.silenceMs, tell);
    const seedKeys = seedKeysOf(settings);
    const lackedSeedKeys = await seedKeysLacked(database, seedKeys);
    if (seedKeys.isEmpty && lackedSeedKeys.length > 0)
      throw new SetupError(
        "Set the service's SEED_KEY, which its open sessions need. If that is lost, set a new one.",
      );
    const signingKeys = await signingKeysAtHand(database, settings);

    const { commands, closeSession } = await assemble({ ...settings, seedKeys }, database);
    const [lastChangeAt, journalId] = [await lastChangeIn(database), randomUUID()];
    const webhooksDisabled = await database.run((prisma) =>
      prisma.webhook.count({ where: { disabledAt: null } }),
    );
    tell(`Recovering ${database.connection.location}. Its last change: ${lastChangeAt ?? 'none'}.`);
    await writeChecked(
      commands,
      {
        conditions: [{ kind: 'replicas-silent', pulse }],
        writes: [
          { kind: 'settle-in' },
          { kind: 'begin-recovery', journalId, signingKeys, lackedSeedKeys },
          logEntry('recovery-started', 'database', { details: { lastChangeAt } }),
        ],
      },
      () => requireSamePulse(database, pulse),
    );
    const recovery: Recovery = {
      lastChangeAt,
      journalId,
      webhooksDisabled,
      tokensEnded: await endTokens(database, commands),
      keysRevoked: await revokeKeys(database, commands),
      ...(await closeSessions(database, closeSession)),
    };
    const newKey = replaceStoredSigningKey(settings);
    if (newKey) recovery.verifierKey = verifierKeyText(newKey.verifier);
    const hasNewOperatorKey = replaceStoredOperatorKey(settings);
    const wallets = await restoredWallets(database);
    await commands.write(
      { kind: 'finish-recovery' },
      logEntry('database-recovered', 'database', { details: recovery }),
    );
    return { ...recovery, wallets, hasNewOperatorKey };
  });
}
