import { show } from './difference.js';

/** By a field that only they have. */
const KINDS = Object.entries({
  events: 'a round',
  balanceAfter: 'a ledger entry',
  subjectId: 'an entry of the operator log',
  index: 'an entry of the journal',
  data: 'a page of a list',
  digest: 'a reconciliation',
  checksum: "an audit's state",
});

/** Says which of the service's other objects someone has given, if it is one. */
export function kindOfObject(value: Record<string, unknown>): string | undefined {
  if ('code' in value && 'requestId' in value) return `an error reply (${show(value.code)})`;
  return KINDS.find(([field]) => field in value)?.[1];
}
