import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';

/** The file cannot be read as an export. That says nothing about the rounds that it may hold. */
export class UnreadableError extends Error {}

export type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

export type FileText = Bytes;

export const textOfFile = (file: File): FileText => file.stream();

/** Not every browser can iterate a stream. */
async function* chunksOf<Chunk>(stream: ReadableStream<Chunk>): AsyncIterable<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The first two bytes, and then everything from the start. */
async function peek(bytes: Bytes): Promise<[Uint8Array, Bytes]> {
  const [head, whole] = bytes.tee();
  const start: number[] = [];
  for await (const chunk of chunksOf(head)) if (start.push(...chunk.subarray(0, 2)) >= 2) break;
  return [Uint8Array.from(start), whole];
}

function gunzip(bytes: Bytes): Bytes {
  const { readable, writable } = new DecompressionStream('gzip');
  // Piped to directly, Node 20 takes in a gigabyte before it pushes back. This waits for each chunk.
  const writer = writable.getWriter();
  const patient = new WritableStream<BufferSource>({
    write: (chunk) => writer.write(chunk),
    close: () => writer.close(),
    abort: (reason) => writer.abort(reason),
  });
  return bytes.pipeThrough({ readable, writable: patient });
}

/** JSON starts with ASCII, so a zero byte gives UTF-16 away even without its mark. */
function encodingOf(start: Uint8Array): string {
  return getBOMEncoding(start) ?? ['utf-16be', 'utf-16le'][start.indexOf(0)] ?? 'utf-8';
}

/** A file's text as people save it: plain or gzipped, UTF-8 or UTF-16, with or without a byte-order mark. */
export async function* decodeFile(file: Bytes): AsyncIterable<string> {
  let [start, bytes] = await peek(file);
  const gzipped = start[0] === 0x1f && start[1] === 0x8b;
  try {
    if (gzipped) [start, bytes] = await peek(gunzip(bytes));
    yield* chunksOf(bytes.pipeThrough(new TextDecoderStream(encodingOf(start))));
  } catch (error) {
    throw gzipped ? new UnreadableError('the gzip data is damaged or cut short') : error;
  }
}

export async function wholeText(file: Bytes, maxCharacters: number, what: string): Promise<string> {
  let text = '';
  for await (const piece of decodeFile(file)) {
    text += piece;
    if (text.length > maxCharacters)
      throw new UnreadableError(
        `it is too long for ${what}: over ${maxCharacters.toLocaleString('en')} characters`,
      );
  }
  return text;
}
