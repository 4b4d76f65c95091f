const MAX_SHOWN = 160;

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Any value of a file as short JSON. It stops early, as deep nesting would overflow the stack. */
export function show(value: unknown): string {
  let room = MAX_SHOWN;
  const text = JSON.stringify(value, (_, inner: unknown) => (room-- > 0 ? inner : undefined));
  return clip(text ?? 'nothing', MAX_SHOWN);
}

/** An id with no quotes round it, whatever a file holds in its place. */
export function showId(id: unknown): string {
  return typeof id === 'string' ? clip(id, MAX_SHOWN) : show(id);
}

export function mismatch(what: string, expected: unknown, found: unknown): string {
  return `${what}: expected ${show(expected)}, found ${show(found)}`;
}

/** The rest of the path to the first difference, and the two values there. */
function firstDifference(expected: unknown, found: unknown): [string, unknown, unknown] | null {
  if (expected === found) return null;
  const comparable =
    typeof expected === 'object' && typeof found === 'object' && expected !== null && found !== null;
  if (!comparable || Array.isArray(expected) !== Array.isArray(found)) return ['', expected, found];

  const longer = Array.isArray(found) && found.length > (expected as unknown[]).length ? found : expected;
  for (const key of Object.keys(longer)) {
    const inner = firstDifference(
      (expected as Record<string, unknown>)[key],
      (found as Record<string, unknown>)[key],
    );
    if (inner) return [(Array.isArray(found) ? `[${key}]` : `.${key}`) + inner[0], inner[1], inner[2]];
  }
  return null;
}

/** Says where `found` first departs from `expected`, or gives null. Fields that only `found` has are ignored. */
export function difference(what: string, expected: unknown, found: unknown): string | null {
  const first = firstDifference(expected, found);
  return first && mismatch(what + first[0], first[1], first[2]);
}
