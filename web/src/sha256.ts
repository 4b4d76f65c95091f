// Takes the place of src/core/engine/sha256.ts in the browser.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export function sha256OfText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function sha256OfHex(hex: string): string {
  return bytesToHex(sha256(hexToBytes(hex)));
}

export function hmacSha256(keyHex: string, text: string): Uint8Array {
  return hmac(sha256, hexToBytes(keyHex), utf8ToBytes(text));
}
