import { NEW_SIGNING_KEY } from '../../runtime/secrets/service-keys.js';
import { signingKeyFile } from '../../runtime/secrets/stored-keys.js';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import type { DatabaseState } from '../database/database-state.js';

/** `shoes-left`: the last recovery could not close some sessions, and this replica could deal from them. */
export type Refusal = Exclude<DatabaseState, 'ready'> | 'shoes-left';

export function refusalToServe(refusal: Refusal, { signingKey, databaseUrl, dataDir }: Settings): SetupError {
  const newKey = signingKey
    ? `Set SIGNING_KEY to a new one from "${NEW_SIGNING_KEY}"`
    : `Delete ${signingKeyFile(dataDir)} to get a new one`;
  const messages: Record<Refusal, string> = {
    restored: databaseUrl
      ? 'This database is a copy, or has gone back in time, so players may know its shoes. Stop every replica and run "blackjack recover". After a planned move that lost no write, run "blackjack recover --nothing-lost" instead.'
      : 'This folder was left by "blackjack move", or has gone back in time, so players may know its shoes. After a move, set DATABASE_URL. To use the folder again, run "blackjack recover", with --nothing-lost if nobody has played elsewhere.',
    recovering:
      'A recovery of this database is unfinished. Let it end or, if it was cut short, run "blackjack recover" again.',
    'shoes-left':
      'The last recovery lacked this SEED_KEY, and left sessions open whose shoes players may know. Run "blackjack recover" again with it.',
    'key-retired': `"blackjack recover" retired this signing key, since it would sign a second history. ${newKey}, and tell your auditor.`,
  };
  return new SetupError(messages[refusal]);
}
