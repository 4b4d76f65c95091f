import { MIMEType } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';

export const MAX_BODY_BYTES = 64 * 1024;

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

function jsonType(contentType: string): MIMEType | null {
  try {
    const mime = new MIMEType(contentType);
    return mime.type === 'application' && mime.subtype.split('+').at(-1) === 'json' ? mime : null;
  } catch {
    return null;
  }
}

/** As the Encoding Standard has it, a byte-order mark overrules the charset. */
function decoderFor(bytes: Buffer, { params }: MIMEType): TextDecoder {
  // Only the first word counts: a client that sets the header twice sends "charset=utf-8, application/json".
  const charset = params.get('charset')?.match(/^[\w-]+/)?.[0];
  const encoding = getBOMEncoding(bytes) ?? charset;
  try {
    return encoding ? new TextDecoder(encoding, { fatal: true }) : UTF_8;
  } catch {
    throw new Problem('unsupported-media-type', 'That charset is unknown. Send the body as UTF-8.');
  }
}

/** An empty body is no body, whatever type it claims. */
export function parseJsonBody(contentType: string, bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  const type = jsonType(contentType);
  if (!type)
    throw new Problem('unsupported-media-type', 'Send the body with Content-Type: application/json.');
  const decoder = decoderFor(bytes, type);
  try {
    const text = decoder.decode(bytes);
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw invalidRequest({ pointer: '', detail: `is not valid JSON (${(error as Error).message})` });
  }
}
