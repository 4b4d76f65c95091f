import { createPrivateKey, createPublicKey, type KeyObject, randomBytes, sign } from 'node:crypto';
import {
  base64OfHex,
  ED25519,
  hexOfBase64,
  KEY_NAME,
  type VerifierKey,
  verifierKeyOf,
} from '../../core/audit/checkpoint.js';

/** What comes before an Ed25519 seed in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = '302e020100300506032b657004220420';
const PRIVATE_FORM = new RegExp(`^PRIVATE\\+KEY\\+(${KEY_NAME})\\+[0-9a-f]{8}\\+([A-Za-z0-9+/]{44})$`, 'u');

/** The key that signs the journal's checkpoints. Its text is the private form of Go's `sumdb/note`. */
export class SigningKey {
  readonly verifier: VerifierKey;
  readonly #seed: string;
  readonly #key: KeyObject;

  private constructor(name: string, seed: string) {
    this.#seed = seed;
    this.#key = createPrivateKey({
      key: Buffer.from(PKCS8_PREFIX + seed, 'hex'),
      format: 'der',
      type: 'pkcs8',
    });
    const publicKey = createPublicKey(this.#key).export({ format: 'der', type: 'spki' }).subarray(-32);
    this.verifier = verifierKeyOf(name, publicKey.toString('hex'));
  }

  /** Null if no key can have that name. */
  static generate(name: string): SigningKey | null {
    return new RegExp(`^${KEY_NAME}$`, 'u').test(name)
      ? new SigningKey(name, randomBytes(32).toString('hex'))
      : null;
  }

  static parse(text: string): SigningKey | null {
    const [, name, encoded] = PRIVATE_FORM.exec(text) ?? [];
    const key = encoded ? new SigningKey(name, hexOfBase64(encoded).slice(ED25519.length)) : null;
    return key?.privateText() === text ? key : null;
  }

  privateText(): string {
    return `PRIVATE+KEY+${this.verifier.name}+${this.verifier.id}+${base64OfHex(ED25519 + this.#seed)}`;
  }

  /** Gives the text as a signed note. */
  sign(text: string): string {
    const signature = sign(null, Buffer.from(text), this.#key).toString('hex');
    return `${text}\n— ${this.verifier.name} ${base64OfHex(this.verifier.id + signature)}\n`;
  }
}
