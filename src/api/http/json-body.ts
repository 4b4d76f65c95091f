import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';

export const MAX_BODY_BYTES = 64 * 1024;

function jsonType(contentType: string): MIMEType | null {
  try {
    const mime = new MIMEType(contentType);
    return mime.type === 'application' && mime.subtype.split('+').at(-1) === 'json' ? mime : null;
  } catch {
    return null;
  }
}

/** As the Encoding Standard has it, a byte-order mark overrules the charset. */
function decode(bytes: Buffer, { params }: MIMEType): string {
  try {
    // Only the first word counts: a client that sets the header twice sends "charset=utf-8, application/json".
    return legacyHookDecode(bytes, params.get('charset')?.match(/^[\w-]+/)?.[0]);
  } catch {
    throw new Problem('unsupported-media-type', 'That charset is unknown. Send the body as UTF-8.');
  }
}

const notJson = (cause: string): Problem =>
  invalidRequest({ pointer: '', detail: `is not valid JSON (${cause})` });

/** An empty body is no body, whatever type it claims. */
export function parseJsonBody(contentType: string, bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  const type = jsonType(contentType);
  if (!type)
    throw new Problem('unsupported-media-type', 'Send the body with Content-Type: application/json.');
  const text = decode(bytes, type);
  // The decoder writes U+FFFD for what it cannot read, and a name must not be stored so.
  if (text.includes('\uFFFD') && !isUtf8(bytes)) throw notJson('it has bytes that are not of its charset');
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw notJson((error as Error).message);
  }
}
