import { hexOf } from './hashes.js';

/** 128 random bits. Not `randomUUID`, which browsers withhold from pages served over plain HTTP. */
export function randomHex(): string {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}
