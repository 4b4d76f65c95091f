import { Kept } from '../account/kept.js';
import { serviceTime } from '../shell/service.js';
import type { Write } from './write.js';

/** A little less than the day for which the service keeps a key. */
const KEY_LIFETIME_MS = 23 * 3_600_000;

/** One thing that a member of staff meant to do. It takes effect once at most, since it has one idempotency key. */
export interface Intent {
  key: string;
  title: string;
  /** The id of the staff key. */
  by: string;
  at: string;
  /** The page where it was asked for. */
  address: string;
  /** Each form of it that may have arrived, the latest last. A form can be corrected and sent again. */
  writes: Write[];
}

// Not the tab's storage: a closed tab would take with it the only word of chips that may have moved.
const kept = new Kept('localStorage', 'blackjack.unconfirmed');

/** The intents whose outcome nobody has seen, oldest first. */
export const unconfirmed = (): Intent[] => JSON.parse(kept.get() ?? '[]') as Intent[];

export const unconfirmedUnder = (key?: string): Intent | undefined =>
  unconfirmed().find((intent) => intent.key === key);

function replace(key: string, intents: Intent[]): void {
  const all = [...unconfirmed().filter((other) => other.key !== key), ...intents];
  kept.set(all.length > 0 ? JSON.stringify(all.sort((a, b) => a.at.localeCompare(b.at))) : null);
}

export const keep = (intent: Intent): void => replace(intent.key, intent.writes.length > 0 ? [intent] : []);

export const resolve = (key: string): void => replace(key, []);

/** Only a transfer's key is kept for good. */
export const isSafeToResend = ({ at, writes }: Intent): boolean =>
  writes[0].path === '/v1/players/{id}/transfers' || serviceTime() - Date.parse(at) < KEY_LIFETIME_MS;
