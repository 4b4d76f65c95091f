import { type Options, stringify } from 'csv-stringify/sync';

export type Cell = string | number | bigint | boolean | null;

/** Where a formula could begin. A spreadsheet that splits at `;` or a tab ignores quotes that open in mid-cell. */
const FORMULA_START = /(?<=^|[;\t])(?=[\s"]*[=+\-@＝＋－＠])/g;

const OPTIONS: Options = {
  record_delimiter: '\r\n',
  quoted_match: /[;\r\n]/,
  // The apostrophe keeps a spreadsheet from running the text. `escape_formulas` would spoil negative numbers.
  cast: { string: (text) => text.replace(FORMULA_START, "'"), boolean: String },
};

/** Records of RFC 4180. With `columns` it begins a file, whose byte-order mark makes Excel read it as UTF-8. */
export function csvLines(rows: Cell[][], columns?: readonly string[]): string {
  return stringify(columns ? [columns, ...rows] : rows, { ...OPTIONS, bom: Boolean(columns) });
}
