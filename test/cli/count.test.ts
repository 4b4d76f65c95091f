import { blackjack } from '../support/command.js';

test('prints the effects and the indices of a list as it is pasted', async () => {
  const pasted = '[−1, +1, 1, 1, 1, 1, 0, 0, 0, −1]';
  const { code, stdout, stderr } = await blackjack(['count', '--max-hands', '1', '--system', pasted]);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Insurance correlation +0\.760$/m);
  expect(stdout).toMatch(/^Insurance +from a true count of \+3$/m);
  expect(stdout).toMatch(/^A +-1 +-0\.\d+%$/m);
  expect(stdout).toMatch(/^hard 14 +10 +\+3 +surrender +hit /m);
  expect(stdout).toMatch(/^hard 16 +10 +0 +stand +hit .* if it may not surrender$/m);
  expect(stdout).not.toContain('split');
});

test.each([
  ['hi-low-2', /one of hi-lo, /],
  ['-1,1,1', /ten tags.*not 3/],
  ['-1,1,x,1,1,1,0,0,0,-1', /tag 3/],
])('--system %s is refused with its cause', async (system, cause) => {
  const { code, stderr } = await blackjack(['count', '--system', system]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
});
