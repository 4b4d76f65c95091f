import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { textOf, wholeText } from '../../src/cli/file-text.js';
import { textOfFile } from '../../src/core/audit/decode-file.js';
import { verifyExport } from '../../src/core/audit/verify-export.js';
import { releasedRounds } from '../support/reference.js';

const added = '<meta charset=koi8-r> é🂡';
const lines = releasedRounds().map((round) => `${JSON.stringify({ added, ...round })}\n`);
const TEXT = lines.join('');
const littleEndian = (text) => Buffer.from(text, 'utf16le');
const bigEndian = (text) => littleEndian(text).swap16();

function* chunksOf(bytes, size, onRead = () => {}) {
  yield bytes.subarray(0, 1);
  for (let at = 1; at < bytes.length; at += size) {
    onRead(at + size);
    yield bytes.subarray(at, at + size);
  }
}
const fromStdin = (chunks) => textOf('-', { host: { stdin: Readable.from(chunks, { objectMode: false }) } });
const whole = (pieces) => wholeText(pieces, 1e6, 'a test');

describe.each([
  ['on standard input', (bytes) => fromStdin(chunksOf(bytes, 61))],
  ['chosen in a browser', (bytes, name = 'rounds.ndjson') => textOfFile(new File([bytes], name))],
])('a file %s', (_, read) => {
  test.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16 with a mark', littleEndian(`\ufeff${TEXT}`)],
    ['big-endian UTF-16 with a mark', bigEndian(`\ufeff${TEXT}`)],
  ])('in %s gives its text, gzipped or not', async (_, bytes) => {
    expect(await whole(read(bytes))).toBe(TEXT);
    expect(await whole(read(gzipSync(bytes), 'ROUNDS.NDJSON.GZ'))).toBe(TEXT);
  });

  test.each([littleEndian, bigEndian])('in UTF-16 with no mark is refused with its cause', async (encode) => {
    const cause = /UTF-16 with no byte-order mark/;
    await expect(verifyExport(read(encode(TEXT)), { onFinding() {} })).rejects.toThrow(cause);
    await expect(whole(read(encode(TEXT)))).rejects.toThrow(cause);
  });

  test.each([5, 900, -1])('whose gzip is cut at %i is refused', async (end) => {
    await expect(whole(read(gzipSync(TEXT).subarray(0, end), 'a.gz'))).rejects.toThrow(/cut short/);
  });
});

test('a browser says to unpack a gzip that has another name', async () => {
  const text = textOfFile(new File([gzipSync(TEXT)], 'rounds.ndjson'));
  await expect(verifyExport(text, { onFinding() {} })).rejects.toThrow(/must be unpacked/);
});

test('gzips that were joined give all of their text', async () => {
  expect(await whole(fromStdin(lines.map((line) => gzipSync(line))))).toBe(TEXT);
});

test('a gzip is read no faster than its text is taken', async () => {
  const zipped = gzipSync(TEXT.repeat(2000), { level: 0 });
  let [read, taken, furthestAhead] = [0, 0, 0];
  for await (const piece of fromStdin(chunksOf(zipped, 16_384, (bytes) => (read = bytes)))) {
    await new Promise(setImmediate);
    taken += Buffer.byteLength(piece);
    furthestAhead = Math.max(furthestAhead, read - taken);
  }
  expect(furthestAhead).toBeLessThan(zipped.length / 4);
});
