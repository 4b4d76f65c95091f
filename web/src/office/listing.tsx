import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { WhenLoaded } from '../shell/notice.js';
import { useFresh } from './desk.js';

export interface Page<Row> {
  data: Row[];
  nextCursor: string | null;
}

export interface PageQuery {
  limit: number;
  cursor?: string;
}

interface RowsProps<Row> {
  label: string;
  /** Each heading, and its cell. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

export function Rows<Row>({ label, columns, rows }: RowsProps<Row> & { rows: Row[] }): JSX.Element {
  const entries = Object.entries(columns);
  return (
    <table class="listing" aria-label={label}>
      <thead>
        <tr>
          {entries.map(([heading]) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {entries.map(([heading, cellOf]) => (
              <td key={heading} data-heading={heading}>
                {cellOf(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ListingProps<Row> extends RowsProps<Row> {
  load: (query: PageQuery) => Promise<Page<Row>>;
  ifEmpty: string;
  limit?: number;
  /** The words for back and onward, where the order is not by age. */
  steps?: [string, string];
}

/** One page at a time, so that a job leaves the reader on the page where it began. */
export function Listing<Row>({
  load,
  ifEmpty,
  limit = 20,
  steps = ['Newer', 'Older'],
  ...table
}: ListingProps<Row>): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const page = useFresh(cursor ?? '', () => load({ limit, cursor }));
  return (
    <WhenLoaded loaded={page}>
      {({ data, nextCursor }) => (
        <>
          {data.length > 0 ? <Rows {...table} rows={data} /> : <p class="quiet">{ifEmpty}</p>}
          {(cursor ?? nextCursor) && (
            <div class="row">
              {cursor && <button onClick={() => setCursors(cursors.slice(0, -1))}>{steps[0]}</button>}
              {nextCursor && <button onClick={() => setCursors([...cursors, nextCursor])}>{steps[1]}</button>}
            </div>
          )}
        </>
      )}
    </WhenLoaded>
  );
}

export function Panel({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
