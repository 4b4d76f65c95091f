import { LongTexts } from '../../../src/store/database/long-texts.js';

const [first, second] = ['a'.repeat(5000), 'b'.repeat(5000)];

test('a query is given no long text, and the pool gets each one back in its place', async () => {
  const texts = new LongTexts();
  const values = [first, 7, 'short', null, second];
  const [lent, redeemed] = await texts.lend(values, async (lent) => [lent, texts.redeem(lent)]);
  expect(JSON.stringify(lent).length).toBeLessThan(200);
  expect(redeemed).toEqual(values);
});

test('a text is let go when its query fails', async () => {
  const texts = new LongTexts();
  const tickets = await texts.lend([first], (lent) => Promise.reject(lent)).catch((lent) => lent);
  expect(texts.redeem(tickets)).not.toContain(first);
});
