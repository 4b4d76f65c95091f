/** Sums over many players can pass 2^53, so they are bigints, written out digit for digit. */
export function jsonWithBigints(report: object): string {
  const marked = JSON.stringify(report, (_, value: unknown) =>
    typeof value === 'bigint' ? { bigint: String(value) } : value,
  );
  return marked.replace(/\{"bigint":"(-?\d+)"\}/g, '$1');
}
