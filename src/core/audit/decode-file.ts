import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';

/** The file cannot be read as an export. That says nothing about the rounds that it may hold. */
export class UnreadableError extends Error {}

/** Text that arrives in pieces, which may end anywhere. */
export type FileText = AsyncIterable<string>;

export const DAMAGED_GZIP = 'the gzip data is damaged or cut short';
export const ZERO_BYTES =
  'has zero bytes, so it is damaged or is UTF-16 with no byte-order mark. Save the file as UTF-8';

/** A file that was chosen in a browser. Its name says whether it is gzipped. */
export async function* textOfFile(file: File): FileText {
  const gzipped = /\.gz(ip)?$/i.test(file.name);
  const bytes = gzipped ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream();
  // Not every browser can iterate a stream.
  const reader = bytes.getReader();
  let decoder: TextDecoder | undefined;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      decoder ??= new TextDecoder(getBOMEncoding(next.value) ?? 'utf-8');
      yield decoder.decode(next.value, { stream: true });
    }
    if (decoder) yield decoder.decode();
  } catch (error) {
    const why = gzipped
      ? `${DAMAGED_GZIP}, or the file is only named as gzip`
      : 'it has changed or gone since it was chosen';
    throw new UnreadableError(why, { cause: error });
  } finally {
    reader.cancel().catch(() => {});
  }
}
