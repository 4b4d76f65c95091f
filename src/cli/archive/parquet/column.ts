import type { ParquetWriter } from 'hyparquet-writer';
import { TIME_AS_EXPORTED } from '../../../core/audit/ledger-lines.js';

type SchemaElement = ParquetWriter['schema'][number];
export type Value = string | bigint | boolean | null;

/** Longer than any text that the service writes. */
const MAX_TEXT = 1024;

export interface ColumnType {
  element: Omit<SchemaElement, 'name'>;
  /** What is stored for this value, or undefined if it is not of the type. */
  convert(value: unknown): Value | undefined;
}

export const TEXT: ColumnType = {
  element: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  convert: (value) => (typeof value === 'string' && value.length <= MAX_TEXT ? value : undefined),
};

export const WHOLE: ColumnType = {
  element: { type: 'INT64' },
  convert: (value) => (Number.isSafeInteger(value) ? BigInt(value as number) : undefined),
};

export const FLAG: ColumnType = {
  element: { type: 'BOOLEAN' },
  convert: (value) => (typeof value === 'boolean' ? value : undefined),
};

/** In milliseconds, as the service keeps time. Spark cannot read nanoseconds. */
export const TIME: ColumnType = {
  element: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MILLIS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' },
  },
  convert(value) {
    const time = typeof value === 'string' && TIME_AS_EXPORTED.test(value) ? Date.parse(value) : NaN;
    return time >= 0 ? BigInt(time) : undefined;
  },
};

export const orNull = (type: ColumnType): ColumnType => ({
  element: { ...type.element, repetition_type: 'OPTIONAL' },
  convert: (value) => (value === null || value === undefined ? null : type.convert(value)),
});

export type Column<Source> = [name: string, type: ColumnType, read: (source: Source) => unknown];

export interface Table<Source> {
  name: string;
  columns: Column<Source>[];
  /** The column of times whose UTC date names a row's folder. */
  datedBy: string;
}

export function schemaOf({ columns }: Table<never>): SchemaElement[] {
  return [
    { name: 'root', num_children: columns.length },
    ...columns.map(([name, { element }]) => ({ name, repetition_type: 'REQUIRED' as const, ...element })),
  ];
}

/** Throws if a value is missing or not of its column's type. */
export function rowOf<Source>({ columns }: Table<Source>, source: Source): Value[] {
  return columns.map(([name, type, read]) => {
    const value = type.convert(read(source));
    if (value === undefined) throw new TypeError(`${name} is not of its column's type`);
    return value;
  });
}
