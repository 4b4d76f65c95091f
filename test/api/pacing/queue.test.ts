import { Pace } from '../../../src/api/pacing/pace.js';
import { Queue } from '../../../src/api/pacing/queue.js';
import { currentReader, onBehalfOf, stopFollowingReaders } from '../../../src/store/database/read-shares.js';

const KINDS = { staff: 'staff', liv: 'live' };
const partyNamed = (id) => ({ id, kind: KINDS[id] ?? 'guest' });
const { signal } = new AbortController();

/** Each name is a request that takes two turns, one after the other. */
async function orderOf(run, names) {
  const order = [];
  const request = async (name) => {
    for (let turn = 0; turn < 2; turn++) await run(async () => order.push(name), partyNamed(name));
  };
  await Promise.all(names.split(' ').map(request));
  return order.join(' ');
}

describe.each([
  ['a queue', (queue = new Queue()) => queue.run.bind(queue)],
  ['a pace', (pace = new Pace({ isIdle: true }, 1)) => pace.step.bind(pace, signal)],
])('in %s', (_, fresh) => {
  test('staff wait only for the turn under way', async () =>
    expect(await orderOf(fresh(), 'ann ann staff')).toBe('ann staff staff ann ann ann'));

  test('more requests get a caller no more turns', async () =>
    expect(await orderOf(fresh(), 'ann ann ann bob')).toBe('ann bob ann bob ann ann ann ann'));

  test('more guests get their kind no more turns', async () =>
    expect(await orderOf(fresh(), 'ann bob cy liv')).toBe('ann liv bob liv cy ann bob cy'));

  test('work that fails holds up no other', async () => {
    const run = fresh();
    const results = await Promise.allSettled([run(() => Promise.reject('no')), run(async () => 'yes')]);
    expect(results).toMatchObject([{ reason: 'no' }, { value: 'yes' }]);
  });
});

test("a step does not wait for its caller's share of the pool, which the caller can fill", async () => {
  const step = () => new Pace({ isIdle: true }, 1).step(signal, currentReader);
  expect(await onBehalfOf({ party: partyNamed('ann') }, step)).toBeUndefined();
  stopFollowingReaders();
});
