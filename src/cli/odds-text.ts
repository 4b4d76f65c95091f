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

export function signed(count: number): string {
  return count > 0 ? `+${count}` : `${count}`;
}

export function cardLabel(value: number): string {
  return value === 1 ? 'A' : `${value}`;
}

/** Rows of cells, each cell padded to the width of its column. */
export function aligned(rows: string[][], pad: 'padStart' | 'padEnd'): string[][] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, column) => cell[pad](widths[column])));
}
