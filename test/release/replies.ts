// How a reply of today may differ from a release's.

export const lines = (text) => text.split(/\r?\n/).filter(Boolean);
export const jsonLines = (text) => lines(text).map((line) => JSON.parse(line));

const cells = (line) =>
  [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(
    ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
  );

function steady(name, value) {
  // The last digits of a computed edge depend on the order of its sums.
  if (name === 'theoreticalReturn') return value?.toFixed(12);
  // The test itself uses the keys.
  return name === 'lastUsedAt' ? undefined : value;
}

/** A reply in a form where `toMatchObject` allows new fields, and new columns at the end. */
export function comparable(type, text) {
  if (type.includes('csv')) return lines(text).map((line) => ({ ...cells(line) }));
  if (type.includes('ndjson')) return jsonLines(text);
  if (!type.includes('json')) return text;
  const body = JSON.parse(text, steady);
  if (type.includes('problem')) return { code: body.code };
  // A cursor is opaque. That the release's cursors still work is shown by the reads that use them.
  return body.nextCursor ? { ...body, nextCursor: true } : body;
}

function withoutGains(now, released) {
  if (Array.isArray(now)) return now.map((item, index) => withoutGains(item, released?.[index]));
  if (![now, released].every((value) => value && typeof value === 'object')) return now;
  const kept = Object.keys(now).filter((name) => name in released);
  return Object.fromEntries(kept.map((name) => [name, withoutGains(now[name], released[name])]));
}

/** A reply's text without the fields that it has gained since the release gave it. */
export const asReleased = (text, releasedText) =>
  JSON.stringify(withoutGains(JSON.parse(text), JSON.parse(releasedText)));
