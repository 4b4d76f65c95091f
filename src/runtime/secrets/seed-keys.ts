import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES, ID_BYTES, KEY_BYTES] = [12, 16, 4, 32];
const ENCRYPTED = /^([0-9a-f]{8})\.([\w-]+)$/;

/**
 * Encrypts secrets for storage with the first key, and reads them with any, or as an old release left them in the
 * clear. Each is bound to the id of its `owner`, so that one cannot be moved to a session where it would be revealed.
 */
export class SeedKeys {
  readonly #texts: string[];
  readonly #keys = new Map<string, KeyObject>();
  readonly #current: string | undefined;

  constructor(texts: string[]) {
    this.#texts = texts;
    for (const text of texts) {
      const derived = Buffer.from(hkdfSync('sha256', text, '', 'blackjack seed key', ID_BYTES + KEY_BYTES));
      this.#keys.set(derived.toString('hex', 0, ID_BYTES), createSecretKey(derived.subarray(ID_BYTES)));
    }
    [this.#current] = this.#keys.keys();
  }

  get isEmpty(): boolean {
    return this.#current === undefined;
  }

  /** Each secret begins with the id of its key. */
  get ids(): string[] {
    return [...this.#keys.keys()];
  }

  followedBy(text: string): SeedKeys {
    return new SeedKeys([...this.#texts, text]);
  }

  /** Whether it is stored as `encrypt` would store it now. */
  isCurrent(stored: string): boolean {
    return ENCRYPTED.exec(stored)?.[1] === this.#current;
  }

  canDecrypt(stored: string): boolean {
    return this.lackedFor(stored) === undefined;
  }

  /** The id of the secret's key, if it is none of these. */
  lackedFor(stored: string): string | undefined {
    const id = ENCRYPTED.exec(stored)?.[1];
    return id === undefined || this.#keys.has(id) ? undefined : id;
  }

  encrypt(secret: string, owner: string): string {
    if (this.#current === undefined) throw new Error('there is no SEED_KEY to encrypt with');
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#keys.get(this.#current) as KeyObject, nonce);
    cipher.setAAD(Buffer.from(owner));
    const sealed = Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
    return `${this.#current}.${sealed.toString('base64url')}`;
  }

  decrypt(stored: string, owner: string): string {
    const [, id, encoded] = ENCRYPTED.exec(stored) ?? [];
    if (id === undefined) return stored;
    const key = this.#keys.get(id);
    if (!key) throw new Error(`SEED_KEY lacks the key that encrypted the secret of ${owner}`);
    const sealed = Buffer.from(encoded, 'base64url');
    const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(sealed.subarray(-TAG_BYTES));
    return (
      decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES), undefined, 'utf8') + decipher.final('utf8')
    );
  }
}
