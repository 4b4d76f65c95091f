import { setImmediate as nextTurn } from 'node:timers/promises';
import { inStep } from '../../../src/api/http/in-step.js';

test('requests of one turn pass each await side by side, in the order they came', async () => {
  const steps = [];
  for (const name of ['a', 'b']) {
    inStep(async () => {
      steps.push(`${name} starts`);
      await null;
      steps.push(`${name} goes on`);
    });
    await null;
  }
  await nextTurn();
  expect(steps).toEqual(['a starts', 'b starts', 'a goes on', 'b goes on']);
});

test('a group of 32 starts at once, and every request starts exactly once', async () => {
  const started = [];
  const all = Array.from({ length: 40 }, (_, index) => index);
  for (const index of all) inStep(() => started.push(index));
  expect(started).toEqual(all.slice(0, 32));
  await nextTurn();
  expect(started).toEqual(all);
});
