// A round's paytables in a few bytes. docs/storage.md specifies it, and stored rounds depend on it.
import { FIRST_PAYTABLES } from '../engine/paytables.js';
import type { Paytable, Paytables } from '../engine/side-bets.js';

type Entry = [type: string, paytable: Paytable];

const FIRST: Entry[] = Object.entries(FIRST_PAYTABLES);
const FIRST_TEXTS = FIRST.map((entry) => JSON.stringify(entry));

/** A JSON list, if there are any. Each item is a position in `FIRST_PAYTABLES`, or else a side bet and its paytable. */
export function packPaytables(paytables: Paytables = {}): string | undefined {
  const items = Object.entries(paytables).map((entry) => {
    const position = FIRST_TEXTS.indexOf(JSON.stringify(entry));
    return position < 0 ? entry : position;
  });
  return items.length > 0 ? JSON.stringify(items) : undefined;
}

export function unpackPaytables(packed: string | null | undefined): Paytables {
  const items = JSON.parse(packed ?? '[]') as (number | Entry)[];
  return Object.fromEntries(items.map((item) => (typeof item === 'number' ? FIRST[item] : item)));
}
