import { bodiesOf } from '../../../src/api/webhooks/batch.js';

test.each([
  [true, 19_000, [false]],
  [true, 21_000, [false, true]],
  [true, 100_000, [true]],
  [false, 21_000, [false]],
  [null, 21_000, [false]],
])(
  'a lone entry with sandbox %s and %d bytes is tried with its data omitted: %j',
  (sandbox, bytes, omitted) => {
    const entry = { index: 0, at: '2026-01-01T00:00:00.000Z', data: 'x'.repeat(bytes), sandbox };
    expect(bodiesOf('id', { to: 1, entries: [entry] }).map(({ dataOmitted }) => dataOmitted)).toEqual(
      omitted,
    );
  },
);
