// The texts of C2SP's signed-note, tlog-checkpoint and tlog-proof.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { fromHex, toHex } from '@exodus/bytes/hex.js';
import { sha256OfHex } from '../engine/sha256.js';

export const ED25519 = '01';
export const KEY_NAME = '[^\\s+\\p{Cc}]{1,200}';

const HASH = '[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=';
const COUNT = '0|[1-9]\\d{0,14}';
const PROOF_HEADER = 'c2sp.org/tlog-proof@v1';
const VERIFIER_KEY = new RegExp(`^(${KEY_NAME})\\+([0-9a-f]{8})\\+([A-Za-z0-9+/]{44})$`, 'u');
const CHECKPOINT = new RegExp(`^((.+)\\n(${COUNT})\\n(${HASH})\\n(?:.+\\n)*)\\n((?:— .+\\n)+)$`);
const PROOF = new RegExp(`^${PROOF_HEADER}\\n(?:extra .*\\n)?index (${COUNT})\\n((?:${HASH}\\n)*)\\n([^]+)$`);

export interface VerifierKey {
  name: string;
  /** These two are in hex. */
  id: string;
  publicKey: string;
}

export interface Checkpoint {
  origin: string;
  size: number;
  /** In hex. */
  root: string;
}

export interface Proof {
  index: number;
  /** In hex, from the leaf's sibling upwards. */
  path: string[];
  /** A signed checkpoint. */
  note: string;
}

const utf8 = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
export const base64OfHex = (hex: string): string => toBase64(fromHex(hex));
export const hexOfBase64 = (base64: string): string => toHex(fromBase64(base64));

export function verifierKeyOf(name: string, publicKey: string): VerifierKey {
  return { name, id: sha256OfHex(toHex(utf8(`${name}\n`)) + ED25519 + publicKey).slice(0, 8), publicKey };
}

export function verifierKeyText({ name, id, publicKey }: VerifierKey): string {
  return `${name}+${id}+${base64OfHex(ED25519 + publicKey)}`;
}

/** Null unless the text is a whole Ed25519 verifier key. */
export function parseVerifierKey(text: string): VerifierKey | null {
  const [, name, , encoded] = VERIFIER_KEY.exec(text) ?? [];
  const key = encoded ? verifierKeyOf(name, hexOfBase64(encoded).slice(ED25519.length)) : null;
  return key && verifierKeyText(key) === text ? key : null;
}

export function checkpointText({ origin, size, root }: Checkpoint): string {
  return `${origin}\n${size}\n${base64OfHex(root)}\n`;
}

/** What a note says, whoever signed it. Null if it is no checkpoint. */
export function parseCheckpoint(note: string): Checkpoint | null {
  const [, , origin, size, root] = CHECKPOINT.exec(note) ?? [];
  return root ? { origin, size: Number(size), root: hexOfBase64(root) } : null;
}

/** Whether the note is a checkpoint of the key's log, signed with it. Other signatures are ignored. */
export async function isSignedBy(note: string, { name, id, publicKey }: VerifierKey): Promise<boolean> {
  const [, text, origin, , , lines] = CHECKPOINT.exec(note) ?? [];
  if (origin !== name) return false;
  const signature = [...lines.matchAll(/^— (\S+) ([A-Za-z0-9+/]{90}[AEIMQUYcgkosw048]=)$/gm)]
    .filter(([, signer]) => signer === name)
    .map(([, , encoded]) => hexOfBase64(encoded))
    .find((hex) => hex.startsWith(id));
  if (!signature) return false;
  const key = await crypto.subtle.importKey('raw', fromHex(publicKey), 'Ed25519', false, ['verify']);
  return crypto.subtle.verify('Ed25519', key, fromHex(signature.slice(id.length)), utf8(text));
}

export function proofText({ index, path, note }: Proof): string {
  return [PROOF_HEADER, `index ${index}`, ...path.map(base64OfHex), '', note].join('\n');
}

export function parseProof(text: string): Proof | null {
  const [, index, path, note] = PROOF.exec(text) ?? [];
  return note ? { index: Number(index), path: path.split('\n').slice(0, -1).map(hexOfBase64), note } : null;
}
