/** The two hashes of the committed shuffle. Either may answer at once or later. */
export interface Hashes {
  /** Of the bytes that `hex` spells, in lower-case hex. */
  sha256OfHex(hex: string): string | Promise<string>;
  hmacSha256(keyHex: string, text: string): Uint8Array | Promise<Uint8Array>;
}

const bytesOf = (hex: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

export const hexOf = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const WEB_CRYPTO: Hashes = {
  sha256OfHex: async (hex) => hexOf(new Uint8Array(await crypto.subtle.digest('SHA-256', bytesOf(hex)))),
  async hmacSha256(keyHex, text) {
    const algorithm = { name: 'HMAC', hash: 'SHA-256' };
    const key = await crypto.subtle.importKey('raw', bytesOf(keyHex), algorithm, false, ['sign']);
    return new Uint8Array(await crypto.subtle.sign('HMAC', key, new TextEncoder().encode(text)));
  },
};
