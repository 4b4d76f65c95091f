import { type FileText, UnreadableError } from './decode-file.js';
import { mismatch } from './difference.js';
import type { LedgerLine } from './journal-entry.js';
import { type NumberedObject, objectsIn } from './json-objects.js';
import { kindOfObject } from './kind-of-object.js';

const NEEDED_EXPORT = '--ledger needs the NDJSON export of the ledger: GET /v1/ledger/export?format=ndjson';
/** A reference of 255 characters, each of two units. */
const MAX_TEXT = 510;
export const TIME_AS_EXPORTED = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

type Kind = [description: string, fits: (value: unknown) => boolean];
const isText = (value: unknown): value is string => typeof value === 'string' && value.length <= MAX_TEXT;
const TEXT: Kind = ['short text', isText];
const TEXT_OR_NULL: Kind = ['short text or null', (value) => value === null || isText(value)];
const WHOLE: Kind = ['a whole number', Number.isSafeInteger];

const FIELDS = Object.entries({
  playerId: TEXT,
  sequence: WHOLE,
  type: TEXT,
  amount: WHOLE,
  balanceAfter: WHOLE,
  roundId: TEXT_OR_NULL,
  reference: TEXT_OR_NULL,
  createdAt: [
    'a time as exported, YYYY-MM-DDThh:mm:ss.sssZ',
    (value) => isText(value) && TIME_AS_EXPORTED.test(value) && !Number.isNaN(Date.parse(value)),
  ],
  currency: ['short text or null', (value) => isText(value ?? '')],
  roundUnderWay: ['true or nothing', (value) => typeof (value ?? true) === 'boolean'],
} satisfies Record<keyof LedgerLine, Kind>);

function asLedgerLine({ line, value }: NumberedObject): LedgerLine {
  if (!('balanceAfter' in value))
    throw new UnreadableError(
      `line ${line} is ${kindOfObject(value) ?? 'not a ledger entry'}; ${NEEDED_EXPORT}`,
    );
  for (const [name, [description, fits]] of FIELDS)
    if (!fits(value[name]))
      throw new UnreadableError(`line ${line}: ${mismatch(name, description, value[name])}`);
  return value as unknown as LedgerLine;
}

/** Throws `UnreadableError` if the file is not an export of the ledger. */
export async function* ledgerLinesIn(file: FileText): AsyncGenerator<LedgerLine> {
  for await (const objects of objectsIn(file, NEEDED_EXPORT))
    for (const object of objects) yield asLedgerLine(object);
}
