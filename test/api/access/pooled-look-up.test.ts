import { PooledLookUp } from '../../../src/api/access/pooled-look-up.js';

test('all who come while a query runs share the next, even if that one fails', async () => {
  const queries = [];
  let late;
  const lookUp = new PooledLookUp(async (keys) => {
    if (queries.push(keys) > 1) return keys.length;
    late = ['b', 'c', 'b'].map((key) => lookUp.including(key));
    throw new Error('away');
  });
  await expect(lookUp.including('a')).rejects.toThrow('away');
  expect(await Promise.all(late)).toEqual([2, 2, 2]);
  expect(queries).toEqual([['a'], ['b', 'c']]);
});
