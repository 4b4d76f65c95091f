import { takeRandomBytes } from '../../../src/api/sessions/random-bytes.js';

test('no bytes are given twice or cut short, across refills', () => {
  const taken = Array.from({ length: 1000 }, (_, index) => takeRandomBytes(index % 2 ? 32 : 16));
  expect(taken.map(({ length }) => length)).toEqual(taken.map((_, index) => (index % 2 ? 32 : 16)));
  const pieces = Buffer.concat(taken).toString('hex').match(/.{16}/g);
  expect(new Set(pieces).size).toBe(3000);
});
