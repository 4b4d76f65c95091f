import { type BlackjackClient, dataOf, isProblem, type Player } from 'blackjack-service/client';
import { connect } from '../shell/service.js';
import { Kept } from './kept.js';

export interface Visitor {
  client: BlackjackClient;
  /** Null for the auditor or operator, who read and never play. */
  player: Player | null;
  /** Signed in by an operator's link, which is also its way back. */
  launched?: boolean;
}

// A token outlasts the tab, since it is all that a player has. A staff key reads everything, so it does not.
const playerToken = new Kept('localStorage', 'blackjack.token');
const staffKey = new Kept('sessionStorage', 'blackjack.staff-key');
// Nor does a launched token, which must not sign in the next person at this computer.
const launchedToken = new Kept('sessionStorage', 'blackjack.launched-token');

/** What the office stores that may hold a secret. It goes when the staff key does. */
export const staffDrafts = new Kept('sessionStorage', 'blackjack.unconfirmed');

function forgetStaffKey(): void {
  staffKey.set(null);
  staffDrafts.set(null);
}

/** A header takes only printable ASCII, and `fetch` would refuse anything else in its own words. */
function checkPasted(credential: string): void {
  if (!/^[ -~]+$/.test(credential)) throw new Error('That is not a token or key. Copy it again.');
}

/** Such a player has no way back in but the operator's site. */
const wasLaunched = (): boolean => launchedToken.get() !== null;

let refusal: string | null = null;

/** Why a visitor who was signed in no longer is. */
export const whySignedOut = (): string | null => refusal;

/** A player's token is tried whenever the visitor is recalled, but a staff key is not. */
export function forgetRefusedKey(): void {
  if (staffKey.get() === null) return;
  forgetStaffKey();
  refusal = 'Your key is no longer accepted. Sign in with another.';
}

export async function recallVisitor(): Promise<Visitor | null> {
  const key = staffKey.get();
  if (key) return { client: connect(key), player: null };
  const token = launchedToken.get() ?? playerToken.get();
  if (!token) return null;
  const client = connect(token);
  try {
    return { client, player: await client.me(), launched: token === launchedToken.get() };
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error;
    refusal = wasLaunched()
      ? 'You have been signed out. Open the game again from your account.'
      : 'Your token was replaced or has ended. Sign in with the new one.';
    return null;
  }
}

/** Another tab has signed in, and this browser may hold the only copy of that player's token. */
export class SignedInElsewhere extends Error {
  constructor(readonly playerName: string) {
    super(
      `This browser is already signed in as ${playerName}. To use another player, sign out of that one first.`,
    );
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

/** A launched token comes first, even one that has ended. */
export function forgetLaunch(): void {
  launchedToken.set(null);
}

export async function launch(code: string): Promise<{ client: BlackjackClient; tableId: string | null }> {
  const client = connect();
  try {
    const { token, tableId } = await client.redeem(code);
    forgetStaffKey();
    launchedToken.set(token);
    return { client, tableId };
  } catch (error) {
    if (!isProblem(error, 'unauthorized', 'invalid-request')) throw error;
    throw new Error('This link was used or has expired. Open the game again from your account.', {
      cause: error,
    });
  }
}

export async function signUp(name: string): Promise<void> {
  await checkRoomFor();
  try {
    await keepToken((await connect().signUp(name)).token);
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error;
    throw new Error('Sign-up is closed here. Ask the operator for a token, and paste it below.', {
      cause: error,
    });
  }
}

export async function signInAsPlayer(token: string): Promise<void> {
  checkPasted(token);
  try {
    await connect(token).me();
  } catch (error) {
    if (!isProblem(error, 'not-found')) throw error;
    throw new Error('That is the auditor’s or operator’s key, not a player’s token.', { cause: error });
  }
  await keepToken(token);
}

export async function signInAsStaff(key: string): Promise<void> {
  checkPasted(key);
  try {
    await dataOf(connect(key).api.GET('/v1/keys/current'));
  } catch (error) {
    if (!isProblem(error, 'forbidden')) throw error;
    throw new Error('That is a player’s token, not a staff key.', { cause: error });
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
