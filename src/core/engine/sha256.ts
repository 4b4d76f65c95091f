// The engine's only tie to Node. The browser build swaps this file for one with the same exports.
import { createHmac, hash } from 'node:crypto';

export function sha256OfText(text: string): string {
  return hash('sha256', text);
}

export function sha256OfHex(hex: string): string {
  return hash('sha256', Buffer.from(hex, 'hex'));
}

export function hmacSha256(keyHex: string, text: string): Uint8Array {
  return createHmac('sha256', Buffer.from(keyHex, 'hex')).update(text).digest();
}
