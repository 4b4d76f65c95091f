import { jest } from '@jest/globals';
import { Analyst } from '../../../src/api/odds/analyst.js';
import { JobThread } from '../../../src/api/odds/job-thread.js';
import { reference } from '../../support/reference.js';

const EDGES = reference('side-bets').houseEdge.perfectPairs;
const KINDS = { staff: 'staff', key: 'staff', liv: 'live' };
let analyst, answered, leaving;

beforeEach(() => {
  analyst = new Analyst(3);
  answered = [];
  leaving = new AbortController();
});
afterEach(() => analyst.stop());

const askerNamed = (id) => ({
  id,
  kind: KINDS[id] ?? 'guest',
  signal: id.startsWith('gone') ? leaving.signal : undefined,
});

/** Asks one question for each number of decks, and notes the order of the answers. */
const ask = (asker, ...deckCounts) =>
  Promise.all(
    deckCounts.map(async (decks) => {
      const edge = await analyst.ask(
        'sideBetEdge',
        { type: 'perfectPairs', variant: 'classic', decks },
        askerNamed(asker),
      );
      answered.push(`${asker} ${decks}`);
      return edge;
    }),
  );
const expectRefused = (asking) => expect(asking).rejects.toMatchObject({ code: 'unavailable' });

test('askers take turns, and each gets its own answers', async () => {
  const edges = await Promise.all([ask('ann', 1, 2, 4), ask('bob', 6, 8)]);
  expect(answered).toEqual(['ann 1', 'bob 6', 'ann 2', 'bob 8', 'ann 4']);
  expect(edges.flat()).toEqual([1, 2, 4, 6, 8].map((decks) => expect.closeTo(EDGES[decks], 9)));
});

test('an asker with a full queue is refused until it has room, and nobody else is', async () => {
  await Promise.all([ask('ann', 1, 2, 3), expectRefused(ask('ann', 4)), ask('bob', 5)]);
  await ask('ann', 4);
  expect(answered).toEqual(['ann 1', 'bob 5', 'ann 2', 'ann 3', 'ann 4']);
});

test('a crowd is bounded, but keeps out neither staff nor a question that is already asked', async () => {
  const crowd = [ask('ann', 1), ask('bob', 2), ask('cy', 3)];
  await Promise.all([...crowd, expectRefused(ask('di', 4)), ask('ed', 2), ask('staff', 5), ask('staff', 6)]);
  expect(answered).toEqual(['ann 1', 'staff 5', 'staff 6', 'bob 2', 'ed 2', 'cy 3']);
});

test("a question at the back of another's queue is answered for both at the earlier turn", async () => {
  await Promise.all([ask('ann', 1, 2, 3), ask('bob', 3)]);
  expect(answered).toEqual(['ann 1', 'ann 3', 'bob 3', 'ann 2']);
});

test('a remembered answer takes no turn and no room', async () => {
  await ask('bob', 8);
  await ask('ann', 1, 2, 3, 8);
  expect(answered).toEqual(['bob 8', 'ann 8', 'ann 1', 'ann 2', 'ann 3']);
});

test('a job that throws fails only its own question', async () => {
  await Promise.all([
    expect(analyst.ask('sideBetEdge', null, askerNamed('ann'))).rejects.toThrow(/null/),
    ask('ann', 1),
  ]);
  expect(answered).toEqual(['ann 1']);
});

test('staff go before all who wait, and take turns among themselves', async () => {
  await Promise.all([ask('ann', 1, 2), ask('liv', 3), ask('staff', 4, 5), ask('key', 6)]);
  expect(answered).toEqual(['ann 1', 'staff 4', 'key 6', 'staff 5', 'liv 3', 'ann 2']);
});

test('guests that fill their places neither keep a live player out nor make it wait for them all', async () => {
  await Promise.all([ask('ann', 1), ask('bob', 2), ask('cy', 3), ask('liv', 4, 5)]);
  expect(answered).toEqual(['ann 1', 'liv 4', 'bob 2', 'liv 5', 'cy 3']);
});

test('questions whose askers have left are dropped and free their places, unless another waits for them', async () => {
  const run = jest.spyOn(JobThread.prototype, 'run');
  const left = Promise.allSettled([ask('gone', 1, 2, 3), ask('gone too', 4), ask('gone as well', 5)]);
  const staying = ask('ann', 3);
  leaving.abort(new Error('left'));
  await Promise.all([staying, ask('bob', 6)]);
  expect((await left).map(({ reason }) => reason.message)).toEqual(['left', 'left', 'left']);
  // The first was already under way.
  expect(run.mock.calls.map(([{ input }]) => input.decks)).toEqual([1, 3, 6]);
  run.mockRestore();
});
