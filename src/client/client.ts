import createClient, { type Client } from 'openapi-fetch';
import { ConnectionError, dataOf } from './errors.js';
import { randomHex } from './random-hex.js';
import { type Fetch, type RetryOptions, withKeys, withRetries } from './retries.js';
import type { Routes } from './routes.js';
import type {
  Action,
  Advice,
  Bet,
  LaunchedToken,
  LedgerEntry,
  NewPlayer,
  OpenSession,
  PlaceBets,
  Player,
  RealityCheck,
  Session,
} from './schema.generated.js';
import { followSession, type WatchOptions } from './session-stream.js';

export interface ClientOptions extends RetryOptions {
  /** Such as `http://127.0.0.1:3000`. */
  baseUrl: string;
  /** A player's token, or a staff key. */
  token?: string;
  /** With a staff key that has the scope `play`: a player's id, or `external:<externalId>`, not percent-encoded. */
  actAs?: string;
  /** Replaces the global `fetch`. */
  fetch?: Fetch;
}

/** The session as the caller last saw it. Its version keeps a move from landing on a later turn. */
export type SeenSession = Pick<Session, 'id' | 'version'>;

/** `current` is for a caller that keeps nothing: the move goes to the player's current session, as it stands. */
type Target = SeenSession | 'current';

const aimAt = (target: Target): { id: string; version?: number } =>
  target === 'current' ? { id: target } : target;

const at = (id: string): { path: { id: string } } => ({ path: { id } });

/** The calls of play by name, and every other route through `api`. */
export class BlackjackClient {
  /** Every route, typed, with the same keys and retries. `dataOf` unwraps its replies. */
  readonly api: Client<Routes>;
  token: string | undefined;
  private readonly sendOnce: Fetch;
  private readonly sendWithoutKey: Fetch;

  constructor(private readonly options: ClientOptions) {
    const { baseUrl, token, actAs, fetch: send = (request) => fetch(request), ...retrying } = options;
    this.token = token;
    this.sendOnce = send;
    this.sendWithoutKey = withRetries(send, retrying);
    this.api = createClient<Routes>({ baseUrl, fetch: withKeys(this.sendWithoutKey) });
    this.api.use({
      onRequest: ({ request }) => {
        if (this.token) request.headers.set('authorization', `Bearer ${this.token}`);
        if (actAs !== undefined) request.headers.set('act-as', encodeURIComponent(actAs));
      },
    });
  }

  /** A client with the same key, which acts for this player. Making one sends nothing. */
  actAs(player: string): BlackjackClient {
    return new BlackjackClient({ ...this.options, token: this.token, actAs: player });
  }

  /** Creates a sandbox player, and plays as it from now on. Keep its `token`: it is shown once. */
  async signUp(name: string): Promise<NewPlayer> {
    const player = await dataOf(this.api.POST('/v1/players', { body: { name }, fetch: this.sendWithoutKey }));
    this.token = player.token;
    return player;
  }

  /** Turns a launch code into a token, and plays as its player from now on. */
  async redeem(code: string): Promise<LaunchedToken> {
    // If the code is refused, it must not play on as the player before.
    this.token = undefined;
    const launched = await dataOf(this.api.POST('/v1/tokens', { body: { code } }));
    this.token = launched.token;
    return launched;
  }

  /** Ends the token in use, and no other. */
  async signOut(): Promise<void> {
    const params = { path: { id: 'me', tokenId: 'current' } };
    try {
      await dataOf(this.api.DELETE('/v1/players/{id}/tokens/{tokenId}', { params }));
    } catch (error) {
      // An attempt whose reply was lost has ended the token, so the retry is refused.
      const retry = error instanceof ConnectionError && error.cause;
      if (!(retry instanceof Response && retry.status === 401)) throw error;
    }
    this.token = undefined;
  }

  /** For a sandbox player that has run out. */
  refill(): Promise<LedgerEntry> {
    return dataOf(this.api.POST('/v1/players/me/refills'));
  }

  /** Lets bets through again after a `reality-check-due`. Show the player its figures first. */
  acknowledgeRealityCheck(): Promise<RealityCheck> {
    return dataOf(this.api.POST('/v1/players/me/reality-checks'));
  }

  me(): Promise<Player> {
    return dataOf(this.api.GET('/v1/players/{id}', { params: at('me') }));
  }

  openSession(body: OpenSession = {}): Promise<Session> {
    return dataOf(this.api.POST('/v1/sessions', { body }));
  }

  getSession(id: string): Promise<Session> {
    return dataOf(this.api.GET('/v1/sessions/{id}', { params: at(id) }));
  }

  closeSession(id: string): Promise<Session> {
    return dataOf(this.api.DELETE('/v1/sessions/{id}', { params: at(id) }));
  }

  takeSeat(id: string, seat?: number): Promise<Session> {
    return dataOf(this.api.POST('/v1/sessions/{id}/seats', { params: at(id), body: { seat } }));
  }

  /** Each is a player's id, or `external:<externalId>`. */
  invite(id: string, invited: string[]): Promise<Session> {
    return dataOf(this.api.POST('/v1/sessions/{id}/invitations', { params: at(id), body: { invited } }));
  }

  leaveSeat(id: string, seat: number): Promise<Session> {
    return dataOf(this.api.DELETE('/v1/sessions/{id}/seats/{seat}', { params: { path: { id, seat } } }));
  }

  /** Sends a fresh client seed unless given one, so that the house cannot have picked the shoe. */
  bet(
    session: Target,
    bets: Bet[],
    { clientSeed = randomHex(), stackedCards }: Pick<PlaceBets, 'clientSeed' | 'stackedCards'> = {},
  ): Promise<Session> {
    const { id, version } = aimAt(session);
    const body = { bets, clientSeed, stackedCards, expectedVersion: version };
    return dataOf(this.api.POST('/v1/sessions/{id}/bets', { params: at(id), body }));
  }

  /** `amount` is for insurance only. */
  act(session: Target, action: Action, amount?: number): Promise<Session> {
    const { id, version } = aimAt(session);
    const body = { action, amount, expectedVersion: version };
    return dataOf(this.api.POST('/v1/sessions/{id}/actions', { params: at(id), body }));
  }

  advice(id: string): Promise<Advice> {
    return dataOf(this.api.GET('/v1/sessions/{id}/advice', { params: at(id) }));
  }

  /** The session as it stands, then after each change, until it closes. It reconnects by itself. */
  watch(id: string, options: WatchOptions = {}): AsyncGenerator<Session> {
    const init = { parseAs: 'stream', fetch: this.sendOnce } as const;
    return followSession(
      (signal, seenId = id) =>
        this.api.GET('/v1/sessions/{id}/events', { ...init, params: at(seenId), signal }),
      options,
    );
  }
}
