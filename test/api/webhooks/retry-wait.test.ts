import { askedSeconds, waitSeconds } from '../../../src/api/webhooks/retry-wait.js';

test('retries begin after a second and back off to an hour', () => {
  const waits = [0, 1, 2, 11, 12, 5000].map((failures) => waitSeconds(failures, 0, 0));
  expect(waits).toEqual([1, 2, 4, 2048, 3600, 3600]);
});

test('neither jitter nor Retry-After shortens a wait', () => {
  expect([waitSeconds(3, 0, 1), waitSeconds(3, 2, 0), waitSeconds(3, 60, 0.5)]).toEqual([12, 8, 62]);
});

test.each([
  ['120', 120],
  ['1.5', 1.5],
  ['Sun, 06 Nov 1994 08:49:37 GMT', 37],
  ['Sunday, 06-Nov-94 08:49:37 GMT', 37],
  ['Sun Nov  6 08:49:37 1994', 37],
  ['Sun, 06 Nov 1994 08:48:00 GMT', 0],
  ['Fri, 31 Dec 9999 23:59:59 GMT', 86_400],
  ['99999999999999999999', 86_400],
  ['-5', 0],
  ['soon', 0],
  ['', 0],
  [undefined, 0],
])('Retry-After %j asks for %d seconds', (header, seconds) => {
  expect(askedSeconds(header, Date.UTC(1994, 10, 6, 8, 49))).toBe(seconds);
});
