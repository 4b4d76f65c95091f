import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import gunzipMaybe from 'gunzip-maybe';
import { DAMAGED_GZIP, type FileText, UnreadableError, ZERO_BYTES } from '../core/audit/decode-file.js';
import type { Terminal } from './terminal.js';

/** Only a byte-order mark overrules this label. Nothing in the text does. */
const UTF_8_UNLESS_MARKED = { transportLayerEncodingLabel: 'utf-8' };

/** A file's text, gzipped or not. Given a terminal, `-` is its standard input. */
export async function* textOf(file: string, terminal?: Terminal): FileText {
  const bytes = file === '-' && terminal ? terminal.host.stdin : createReadStream(file);
  try {
    yield* pipeline(bytes, gunzipMaybe(), new DecodeStream(UTF_8_UNLESS_MARKED), () => {});
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? error : new UnreadableError(DAMAGED_GZIP);
  }
}

export async function wholeText(pieces: FileText, maxCharacters: number, what: string): Promise<string> {
  let text = '';
  for await (const piece of pieces) {
    if (piece.includes('\0')) throw new UnreadableError(`it ${ZERO_BYTES}`);
    text += piece;
    if (text.length > maxCharacters)
      throw new UnreadableError(
        `it is too long for ${what}: over ${maxCharacters.toLocaleString('en')} characters`,
      );
  }
  return text;
}
