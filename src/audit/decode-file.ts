/** The file cannot be read as an export. That says nothing about the rounds that it may hold. */
export class UnreadableError extends Error {}

type Bytes = AsyncIterable<Uint8Array>;

/** The first two bytes, and then everything from the start. */
async function peek(bytes: Bytes): Promise<[number[], Bytes]> {
  const source = bytes[Symbol.asyncIterator]();
  const read: Uint8Array[] = [];
  const start: number[] = [];
  while (start.length < 2) {
    const next = await source.next();
    if (next.done) break;
    read.push(next.value);
    start.push(...next.value.subarray(0, 2));
  }
  async function* again(): Bytes {
    yield* read;
    yield* { [Symbol.asyncIterator]: () => source };
  }
  return [start, again()];
}

/** Not every browser can iterate a stream. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): Bytes {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

async function* gunzip(bytes: Bytes): Bytes {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const feed = async (): Promise<void> => {
    for await (const chunk of bytes) await writer.write(chunk as Uint8Array<ArrayBuffer>);
    await writer.close();
  };
  feed().catch((error: unknown) => writer.abort(error).catch(() => {}));
  try {
    yield* chunksOf(readable);
  } catch {
    throw new UnreadableError('the gzip data is damaged or cut short');
  }
}

/** JSON starts with ASCII, so a zero byte gives UTF-16 away even without its mark. */
function encodingOf([first, second]: number[]): string {
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return (first === 0xff && second === 0xfe) || second === 0 ? 'utf-16le' : 'utf-8';
}

/** A file's text as people save it: plain or gzipped, UTF-8 or UTF-16, with or without a byte-order mark. */
export async function* decodeFile(file: Bytes): AsyncIterable<string> {
  let [start, bytes] = await peek(file);
  if (start[0] === 0x1f && start[1] === 0x8b) [start, bytes] = await peek(gunzip(bytes));
  if (start[0] === 0x50 && start[1] === 0x4b)
    throw new UnreadableError('this is a zip archive or a workbook; give the NDJSON file itself');
  const decoder = new TextDecoder(encodingOf(start));
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
