export type Cell = string | number | boolean | null;

/** The mark makes Excel read the file as UTF-8. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** Where a formula could begin. A spreadsheet that splits at `;` or a tab ignores quotes that open in mid-cell. */
const FORMULA_START = /(?<=^|[;\t])(?=[\s"]*[=+\-@＝＋－＠])/g;

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null ? '' : String(cell);
  // The apostrophe keeps a spreadsheet from running the text as a formula.
  const text = cell.replace(FORMULA_START, "'");
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One record of RFC 4180. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`;
}
