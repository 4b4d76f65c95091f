/** A fraction as a percentage. */
export function percent(fraction: number, digits = 3): string {
  return `${(100 * fraction).toFixed(digits)}%`;
}

/** Lines of a label and its figure, with the figures aligned. */
export function labelled(rows: [label: string, figure: string][]): string {
  const width = Math.max(...rows.map(([label]) => label.length)) + 2;
  return rows.map(([label, figure]) => label.padEnd(width) + figure).join('\n');
}

export function grouped(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}
