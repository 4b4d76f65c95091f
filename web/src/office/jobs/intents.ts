import { HOUR_MS, MINUTE_MS } from '../../../../src/core/books/durations.js';
import { Kept } from '../../account/kept.js';
import { staffDrafts } from '../../account/visitor.js';
import { serviceTime } from '../../shell/service.js';
import { isTransfer, type Write } from './write.js';

/** A little less than the day for which the service keeps a key. */
const KEY_LIFETIME_MS = 23 * HOUR_MS;
const RECENT_MS = 10 * MINUTE_MS;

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
const lasting = new Kept('localStorage', 'blackjack.unconfirmed');

/** A webhook's or a wallet's URL may hold a token, so it is kept no longer than the staff key. */
const holdsUrl = ({ writes }: Intent): boolean => writes.some(({ body }) => body?.url);

/** The intents whose outcome nobody has seen, oldest first. */
export const unconfirmed = (): Intent[] =>
  [lasting, staffDrafts]
    .flatMap((kept) => JSON.parse(kept.get() ?? '[]') as Intent[])
    .sort((a, b) => a.at.localeCompare(b.at));

export const unconfirmedUnder = (key?: string): Intent | undefined =>
  unconfirmed().find((intent) => intent.key === key);

function replace(key: string, intents: Intent[]): void {
  const all = [...unconfirmed().filter((other) => other.key !== key), ...intents];
  const store = (kept: Kept, some: Intent[]): void => kept.set(some.length > 0 ? JSON.stringify(some) : null);
  store(staffDrafts, all.filter(holdsUrl));
  store(
    lasting,
    all.filter((intent) => !holdsUrl(intent)),
  );
}

export const keep = (intent: Intent): void => replace(intent.key, intent.writes.length > 0 ? [intent] : []);

export const resolve = (key: string): void => replace(key, []);

const ageOf = ({ at }: Intent): number => serviceTime() - Date.parse(at);

export const isRecent = (intent: Intent): boolean => ageOf(intent) < RECENT_MS;

/** Only a transfer's key is kept for good. */
export const isSafeToResend = (intent: Intent): boolean =>
  isTransfer(intent.writes[0]) || ageOf(intent) < KEY_LIFETIME_MS;
