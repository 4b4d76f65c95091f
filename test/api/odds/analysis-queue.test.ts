import http from 'node:http';
import { jest } from '@jest/globals';
import { Analyst } from '../../../src/api/odds/analyst.js';
import { JobThread } from '../../../src/api/odds/job-thread.js';
import { eventually, ok, times } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const PATH = '/v1/analysis/house-edge';

afterEach(() => jest.restoreAllMocks());

test("questions of guests who hung up are never worked out, and a named key's goes before a guest that stayed", async () => {
  const [stayer, ...leavers] = await times(9, () => world.signUp());
  const key = await world.operator.newKey(['read']);
  const { run } = JobThread.prototype;
  const worked = [];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  jest.spyOn(JobThread.prototype, 'run').mockImplementation(async function (job) {
    worked.push(job.input.rules.decks);
    await released;
    return run.call(this, job);
  });
  const asked = jest.spyOn(Analyst.prototype, 'ask');
  const question = (decks, rules) => ({ rules: { decks, maxHands: 2, blackjackPays: '6:5', ...rules } });

  const requests = leavers.map(({ token }, index) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const rules = {
      dealerHitsSoft17: index % 2 === 0,
      doubleAfterSplit: index % 4 < 2,
      hitSplitAces: index < 4,
    };
    return http
      .request(world.url + PATH, { method: 'POST', headers, agent: false })
      .on('error', () => {})
      .end(JSON.stringify(question(1, rules)));
  });
  await eventually(() => asked.mock.calls.length === 8);
  for (const request of requests) request.destroy();
  await Promise.allSettled(asked.mock.results.map(({ value }) => value));

  const answers = [ok(stayer.post(PATH, question(2)))];
  await eventually(() => asked.mock.calls.length === 9);
  answers.push(ok(key.post(PATH, question(3))));
  await eventually(() => asked.mock.calls.length === 10);
  release();
  await Promise.all(answers);
  // The first was already under way.
  expect(worked).toEqual([1, 3, 2]);
});
