import { invalidRequest, Problem } from '../problems/problem.js';

export const MAX_BODY_BYTES = 64 * 1024;

const JSON_TYPE = /^application\/([\w.-]+\+)?json\s*(;|$)/i;
const CHARSET = /;\s*charset="?([\w-]+)/i;
const utf8 = new TextDecoder('utf-8', { fatal: true });

function decoderFor(contentType: string, bytes: Buffer): TextDecoder {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le', { fatal: true });
  const charset = CHARSET.exec(contentType)?.[1];
  try {
    return charset ? new TextDecoder(charset, { fatal: true }) : utf8;
  } catch {
    throw new Problem('unsupported-media-type', 'That charset is unknown. Send the body as UTF-8.');
  }
}

/** An empty body is no body, whatever type it claims. The decoder drops a byte-order mark. */
export function parseJsonBody(contentType: string, bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  if (!JSON_TYPE.test(contentType)) {
    throw new Problem('unsupported-media-type', 'Send the body with Content-Type: application/json.');
  }
  const decoder = decoderFor(contentType, bytes);
  try {
    const text = decoder.decode(bytes);
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw invalidRequest({ pointer: '', detail: `is not valid JSON (${(error as Error).message})` });
  }
}
