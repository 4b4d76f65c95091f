import { type BlackjackClient, dataOf, isProblem, type Player } from 'blackjack-service/client';
import { connect } from '../shell/service.js';

export interface Visitor {
  client: BlackjackClient;
  /** Null for the auditor or operator, who read and never play. */
  player: Player | null;
}

// A token outlasts the tab, since it is all that a player has. A staff key reads everything, so it does not.
const PLAYER_TOKEN = 'blackjack.token';
const STAFF_KEY = 'blackjack.staff-key';

/** A header takes only printable ASCII, and `fetch` would refuse anything else in its own words. */
function checkPasted(credential: string): void {
  if (!/^[ -~]+$/.test(credential)) throw new Error('That is not a token or key. Copy it again.');
}

export async function recallVisitor(): Promise<Visitor | null> {
  const key = sessionStorage.getItem(STAFF_KEY);
  if (key) return { client: connect(key), player: null };
  const token = localStorage.getItem(PLAYER_TOKEN);
  if (!token) return null;
  const client = connect(token);
  try {
    return { client, player: await client.me() };
  } catch (error) {
    if (isProblem(error, 'unauthorized')) return null;
    throw error;
  }
}

export async function signUp(name: string): Promise<void> {
  try {
    localStorage.setItem(PLAYER_TOKEN, (await connect().signUp(name)).token);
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
  localStorage.setItem(PLAYER_TOKEN, token);
}

export async function signInAsStaff(key: string): Promise<void> {
  checkPasted(key);
  try {
    await dataOf(connect(key).api.GET('/v1/players', { params: { query: { limit: 1 } } }));
  } catch (error) {
    if (!isProblem(error, 'forbidden')) throw error;
    throw new Error('That is a player’s token, not the auditor’s key.', { cause: error });
  }
  sessionStorage.setItem(STAFF_KEY, key);
}

export function signOut({ player }: Visitor): void {
  if (player) localStorage.removeItem(PLAYER_TOKEN);
  else sessionStorage.removeItem(STAFF_KEY);
}
