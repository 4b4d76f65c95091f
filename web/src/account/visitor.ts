import {
  type BlackjackClient,
  type CurrentKey,
  dataOf,
  isProblem,
  type Player,
} from 'blackjack-service/client';
import { isFramed } from '../shell/host.js';
import { connect } from '../shell/service.js';
import { t, type TextKey } from '../words/language.js';
import { Kept } from './kept.js';
import { forgetLaunch, heldLaunch, wasLaunched } from './launch.js';

export interface Visitor {
  client: BlackjackClient;
  /** Null for staff, who never play. */
  player: Player | null;
  /** Only for staff. */
  ownKey?: CurrentKey;
  /** Signed in by an operator's link, which is also its way back. */
  launched?: boolean;
}

// A token outlasts the tab, since it is all that a player has. A staff key reads everything, so it does not.
const playerToken = new Kept('localStorage', 'blackjack.token');
const staffKey = new Kept('sessionStorage', 'blackjack.staff-key');

/** What the office stores that may hold a secret. It goes when the staff key does. */
export const staffDrafts = new Kept('sessionStorage', 'blackjack.unconfirmed');

export const hasStaffKey = (): boolean => staffKey.get() !== null;

export function forgetStaffKey(): void {
  staffKey.set(null);
  staffDrafts.set(null);
}

/** A header takes only printable ASCII, and `fetch` would refuse anything else in its own words. */
function checkPasted(credential: string): void {
  if (!/^[ -~]+$/.test(credential)) throw new Error(t('account.notACredential'));
}

let refusal: TextKey | null = null;

/** Why a visitor who was signed in no longer is. */
export const whySignedOut = (): string | null => refusal && t(refusal);

/** Whether a visitor who is signed out has no way back in but the operator's site. */
export const needsNewLaunch = (): boolean => wasLaunched() || (isFramed && refusal !== null);

export function forgetRefusedKey(): void {
  if (!hasStaffKey()) return;
  forgetStaffKey();
  refusal = 'account.keyEnded';
}

const readKey = ({ api }: BlackjackClient): Promise<CurrentKey> => dataOf(api.GET('/v1/keys/current'));

export async function recallVisitor(): Promise<Visitor | null> {
  const key = staffKey.get();
  // A launched token comes before the browser's own, even one that has ended.
  const launch = heldLaunch();
  const credential = key ?? launch?.token ?? playerToken.get();
  if (!credential) return null;
  const client = connect(credential);
  try {
    if (key) return { client, player: null, ownKey: await readKey(client) };
    return { client, player: await client.me(), launched: launch !== null };
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error;
    if (key) {
      forgetRefusedKey();
      return recallVisitor();
    }
    refusal = launch ? 'account.launchEnded' : 'account.tokenEnded';
    return null;
  }
}

/** Another tab has signed in, and this browser may hold the only copy of that player's token. */
export class SignedInElsewhere extends Error {
  constructor(readonly playerName: string) {
    super(t('account.signedInElsewhere', { name: playerName }));
  }
}

/** Refuses if the browser holds a token that works, other than `token`. */
async function checkRoomFor(token?: string): Promise<void> {
  const held = playerToken.get();
  if (held === null || held === token) return;
  try {
    throw new SignedInElsewhere((await connect(held).me()).name);
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error;
  }
  if (playerToken.get() !== held) await checkRoomFor(token);
}

async function keepToken(token: string): Promise<void> {
  await checkRoomFor(token);
  forgetLaunch();
  playerToken.set(token);
}

export async function signUp(name: string): Promise<void> {
  await checkRoomFor();
  try {
    await keepToken((await connect().signUp(name)).token);
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error;
    throw new Error(t('account.signUpClosed'), { cause: error });
  }
}

export async function signInAsPlayer(token: string): Promise<void> {
  checkPasted(token);
  try {
    await connect(token).me();
  } catch (error) {
    if (!isProblem(error, 'not-found')) throw error;
    throw new Error(t('account.keyForToken'), { cause: error });
  }
  await keepToken(token);
}

export async function signInAsStaff(key: string): Promise<void> {
  checkPasted(key);
  try {
    await readKey(connect(key));
  } catch (error) {
    if (!isProblem(error, 'forbidden')) throw error;
    throw new Error(t('account.tokenForKey'), { cause: error });
  }
  staffKey.set(key);
}

export function signOut({ player, launched, client }: Visitor): void {
  refusal = null;
  if (!player) return forgetStaffKey();
  if (!launched) {
    // Another tab may have signed in as somebody else since this one loaded.
    if (playerToken.get() === client.token) playerToken.set(null);
    return;
  }
  forgetLaunch();
  // Nobody else has this token, so if it cannot be ended now it only waits to expire.
  client.signOut().catch(() => {});
}
