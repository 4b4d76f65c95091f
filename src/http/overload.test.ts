import { UnavailableError } from '../database/database-error.js';
import { Overload } from './overload.js';

test('a refused connection waits out its Retry-After, and no other does', async () => {
  const [loader, committer] = [{ waiting: 2 }, { waiting: 1 }];
  const overload = new Overload(loader, committer, { maxQueue: 3 });
  const [refused, other] = [{ socket: {} }, { socket: {} }];
  await expect(overload.admit(refused)).rejects.toThrow(UnavailableError);

  committer.waiting = 0;
  const admitted = [];
  await Promise.all(
    [refused, other].map((request) => overload.admit(request).then(() => admitted.push(request))),
  );
  expect(admitted[0]).toBe(other);
  expect(admitted[1]).toBe(refused);
});
