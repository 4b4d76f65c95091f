/** A `Bytes` column as the API shows it. */
export const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
