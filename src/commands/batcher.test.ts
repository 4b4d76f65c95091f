import { setImmediate as nextTurn } from 'node:timers/promises';
import { Batcher } from './batcher.js';
import { UnavailableError } from '../database/database-error.js';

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

test('while a batch runs, a few items wait for it and many take another lane', async () => {
  const sizes = [];
  const run = (items) => new Promise(() => sizes.push(items.length));
  const queue = new Batcher({ run, lanes: 2, maxQueue: 100 });
  for (const count of [1, 3, 17, 20]) {
    for (let item = 0; item < count; item++) void queue.submit(item);
    await nextTurn();
  }
  expect(sizes).toEqual([1, 20]);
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
