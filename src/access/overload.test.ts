import { jest } from '@jest/globals';
import { UnavailableError } from '../database/database-error.js';
import { Overload } from './overload.js';

function newCall() {
  const headers = {};
  return { request: { socket: {} }, reply: { header: (name, value) => (headers[name] = value) }, headers };
}

afterEach(() => jest.restoreAllMocks());

test('a refused connection waits out its Retry-After, and no other does', async () => {
  const [loader, committer] = [{ waiting: 2 }, { waiting: 1 }];
  const overload = new Overload(loader, committer, { maxQueue: 3 });
  const [refused, other] = [newCall(), newCall()];
  await expect(overload.admit(refused)).rejects.toThrow(UnavailableError);

  committer.waiting = 0;
  const admitted = [];
  await Promise.all([refused, other].map((call) => overload.admit(call).then(() => admitted.push(call))));
  expect(admitted[0]).toBe(other);
  expect(admitted[1]).toBe(refused);
});

test('a crowd is told to return at a thousand a second, within eight seconds', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const overload = new Overload({ waiting: 1 }, { waiting: 0 }, { maxQueue: 1 });
  async function retryAfter() {
    const call = newCall();
    await overload.admit(call).catch(() => {});
    return call.headers['retry-after'];
  }

  const told = [];
  while (told.length < 10_000) told.push(await retryAfter());
  expect([0, 1000, 4000, 7000, 9999].map((refusal) => told[refusal])).toEqual([1, 2, 5, 8, 8]);

  clock.mockReturnValue(8000);
  expect(await retryAfter()).toBe(1);
});
