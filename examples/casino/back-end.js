// All that the casino asks of the blackjack service.
import { randomUUID } from 'node:crypto';
import { BlackjackClient, dataOf, isProblem } from 'blackjack-service/client';

const BRAND = 'example';
const TABLE = { id: 'example-euro', name: 'Euro blackjack', currency: 'EUR', brand: BRAND };

/** Gives null if it was there already. */
function create(request) {
  return dataOf(request).catch((error) => {
    if (!isProblem(error, 'already-exists')) throw error;
    return null;
  });
}

export class BackEnd {
  /** Undefined until it is connected. */
  walletSecret;
  #db;
  #api;
  #walletId;

  constructor(db) {
    this.#db = db;
  }

  /** Sets the service up, and is safe to repeat. A real casino does this once, and then uses a key with fewer scopes. */
  async connect({ url, key }, walletUrl) {
    this.#api = new BlackjackClient({ baseUrl: url, token: key }).api;
    this.#walletId = await this.#ownWalletId();
    try {
      await this.#registerEuro();
      await create(this.#api.POST('/v1/tables', { body: TABLE }));
      this.walletSecret = await this.#registerWallet(walletUrl);
    } catch (error) {
      throw new Error(`Cannot set up the service at ${url}: ${error.message}`, { cause: error });
    }
  }

  /** A link that opens the table once, signed in as this customer's player. */
  async launch({ id: externalId, name }, { language, returnUrl }) {
    const player =
      (await this.#playerOf(externalId)) ??
      (await create(
        this.#api.POST('/v1/players', {
          body: { name, externalId, currency: 'EUR', brand: BRAND, walletId: this.#walletId },
        }),
      )) ??
      (await this.#playerOf(externalId));
    const launch = await dataOf(
      this.#api.POST('/v1/players/{id}/launches', {
        params: { path: { id: player.id } },
        body: { tableId: TABLE.id, language, returnUrl },
      }),
    );
    return launch.url;
  }

  async #playerOf(externalId) {
    return (await dataOf(this.#api.GET('/v1/players', { params: { query: { externalId } } }))).data[0];
  }

  /** Each store has its own, so that on a shared service it never takes over another's players. */
  async #ownWalletId() {
    await this.#db.exec('CREATE TABLE IF NOT EXISTS wallet (id text NOT NULL)');
    const id = `example-${randomUUID().slice(0, 8)}`;
    await this.#db.query('INSERT INTO wallet SELECT $1 WHERE NOT EXISTS (SELECT FROM wallet)', [id]);
    return (await this.#db.query('SELECT id FROM wallet')).rows[0].id;
  }

  async #registerEuro() {
    if (await create(this.#api.POST('/v1/currencies', { body: { code: 'EUR', decimals: 2 } }))) return;
    const { data } = await dataOf(this.#api.GET('/v1/currencies', { params: { query: { limit: 200 } } }));
    if (data.some(({ code, decimals }) => code === 'EUR' && decimals !== 2))
      throw new Error('its EUR does not count cents.');
  }

  /** Gives its secret. A secret is shown only once, so a later start asks for a new one. */
  async #registerWallet(url) {
    const id = this.#walletId;
    const made = await create(this.#api.POST('/v1/wallets', { body: { id, url } }));
    if (made) return made.secret;
    const params = { path: { id } };
    await dataOf(this.#api.PATCH('/v1/wallets/{id}', { params, body: { url } }));
    const body = { overlapSeconds: 0 };
    return (await dataOf(this.#api.POST('/v1/wallets/{id}/secret', { params, body }))).secret;
  }
}
