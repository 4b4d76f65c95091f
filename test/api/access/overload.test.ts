import { jest } from '@jest/globals';
import { Overload } from '../../../src/api/access/overload.js';
import { UnavailableError } from '../../../src/core/problems/unavailable-error.js';

afterEach(() => jest.restoreAllMocks());

test('a refused player waits out its Retry-After, and the next one on its connection does not', async () => {
  const commands = { waiting: 3 };
  const overload = new Overload(commands, { maxQueue: 3 });
  const reply = { header() {} };
  await expect(overload.admit('refused', reply)).rejects.toThrow(UnavailableError);

  commands.waiting = 2;
  const admitted = [];
  await Promise.all(
    ['refused', 'other'].map((token) => overload.admit(token, reply).then(() => admitted.push(token))),
  );
  expect(admitted).toEqual(['other', 'refused']);
});

test('a crowd is told to return at a thousand a second, within eight seconds', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const overload = new Overload({ waiting: 1 }, { maxQueue: 1 });
  const told = [];
  const ask = () =>
    overload.admit(`${told.length}`, { header: (_, seconds) => told.push(seconds) }).catch(() => {});

  while (told.length < 10_000) await ask();
  expect([0, 1000, 4000, 7000, 9999].map((refusal) => told[refusal])).toEqual([1, 2, 5, 8, 8]);

  clock.mockReturnValue(8000);
  await ask();
  expect(told.at(-1)).toBe(1);
});

test('of requests that start together, only as many pass as the queues have room for', async () => {
  const overload = new Overload({ waiting: 6 }, { maxQueue: 8 });
  const group = (...tokens) =>
    Promise.allSettled(tokens.map((token) => overload.admit(token, { header() {} })));
  const statuses = async (settled) => (await settled).map(({ status }) => status);
  expect(await statuses(group('a', 'b', 'c'))).toEqual(['fulfilled', 'fulfilled', 'rejected']);
  expect(await statuses(group('d', 'e'))).toEqual(['fulfilled', 'fulfilled']);
});

test('sandbox players leave the last quarter of the queues to live ones', async () => {
  const overload = new Overload({ waiting: 6 }, { maxQueue: 8 });
  await expect(overload.admit('sandbox', { header() {} }, 'sandbox')).rejects.toThrow(UnavailableError);
  await expect(overload.admit('live', { header() {} }, false)).resolves.toBeUndefined();
});
