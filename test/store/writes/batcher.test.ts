import { setImmediate as nextTurn } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { UnavailableError } from '../../../src/core/problems/unavailable-error.js';
import { Batcher } from '../../../src/store/writes/batcher.js';

function batcher(options) {
  const batches = [];
  const run = async (items) => {
    batches.push(items);
    return items.map((item) => item.toUpperCase());
  };
  return { batches, queue: new Batcher({ run, lanes: 1, maxQueue: 3, ...options }) };
}

test('a lone item leaves in the same turn of the event loop', async () => {
  const { batches, queue } = batcher();
  void queue.submit('a');
  await nextTurn();
  expect(batches).toEqual([['a']]);
});

test('concurrent items share a batch', async () => {
  const { batches, queue } = batcher();
  expect(await Promise.all(['a', 'b', 'c'].map((item) => queue.submit(item)))).toEqual(['A', 'B', 'C']);
  expect(batches).toEqual([['a', 'b', 'c']]);
});

test('while a batch runs, items wait for it until they are more than one batch holds', async () => {
  const sizes = [];
  const run = (items) => new Promise(() => sizes.push(items.length));
  const queue = new Batcher({ run, lanes: 2, maxQueue: 100 });
  const batchesAfter = async (count) => {
    for (let item = 0; item < count; item++) void queue.submit(item);
    await nextTurn();
    return [...sizes];
  };
  // Otherwise a slow machine would outlast their patience.
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const batches = [await batchesAfter(1), await batchesAfter(24), await batchesAfter(1)];
  clock.mockRestore();
  expect(batches).toEqual([[1], [1], [1, 24]]);
});

test.each([
  [24, 0, [24], {}],
  [2, 10, [2, 10], {}],
  [4, 20, [4, 12, 8], {}],
  [4, 20, [4, 20], { sharesThread: true }],
])('%i items, and %i more while they run, leave as %j with %j', async (first, more, expected, options) => {
  const sizes = [];
  const submit = (count) => Promise.all(Array.from({ length: count }, (_, item) => queue.submit(item)));
  let later;
  const run = async (items) => {
    sizes.push(items.length);
    later ??= submit(more);
    return items;
  };
  const queue = new Batcher({ run, lanes: 1, maxQueue: 100, ...options });
  await submit(first);
  await later;
  expect(sizes).toEqual(expected);
});

test('a lone item does not wait for ever behind a batch that has stalled', async () => {
  const run = (items) => (items[0] === 'stalls' ? new Promise(() => {}) : Promise.resolve(items));
  const queue = new Batcher({ run, lanes: 2, maxQueue: 100 });
  void queue.submit('stalls');
  await nextTurn();
  expect(await queue.submit('next')).toBe('next');
});

test('an item beyond the queue is refused at once', async () => {
  const { queue } = batcher();
  for (const item of 'abc') void queue.submit(item);
  await expect(queue.submit('d')).rejects.toThrow(UnavailableError);
});
