import { readFileSync } from 'node:fs';

const FILES = [
  'reference/format-1.ndjson',
  'release/0.1.0/rounds.ndjson',
  'release/0.2.0/rounds.ndjson',
  'reference/format-3.ndjson',
];

/** Receipts whose hashes today's code did not make. */
export const frozenReceipts = (format) =>
  FILES.flatMap((file) =>
    readFileSync(new URL(`../${file}`, import.meta.url), 'utf8')
      .trim()
      .split('\n'),
  )
    .map((line) => JSON.parse(line))
    .filter(({ formatVersion }) => formatVersion === format);
