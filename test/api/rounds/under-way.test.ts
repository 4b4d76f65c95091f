import { ok, outcome } from '../../support/api.js';
import { LOSING, WINNING } from '../../support/hands.js';
import { useService } from '../../support/service.js';

const DAY = 86_400;
const world = useService({ ABANDON_SECONDS: `${30 * DAY}` });
/** In the order in which they began. */
const rounds = {};
let ann, bob, period, during;

beforeAll(async () => {
  [ann, bob] = [await world.signUp(), await world.signUp()];
  const begin = async (name, player, session, cards = WINNING) => {
    await world.passTime(5);
    const view = await player.deal(session ?? (await player.open()), cards);
    rounds[name] = view.round;
    return async () => (rounds[name] = (await ok(player.act(view, 'stand'))).round);
  };
  const quick = async (...round) => (await begin(...round))();
  const session = await ann.open();
  const endMonth = await begin('month', bob);
  await begin('neverFromBefore', bob);
  const endBefore = await begin('longBefore', ann);
  const endLong = await begin('longInto', ann, session);
  await world.passTime(DAY);
  await endBefore();
  await quick('justBefore', ann);
  const endShort = await begin('shortInto', bob);
  const from = await world.nextMoment();
  await endShort();
  await endLong();
  await quick('within', ann, session, LOSING);
  const endMorning = await begin('untilMorning', ann, session);
  await begin('never', ann);
  await world.passTime(540);
  const endAfter = await begin('shortOut', bob);
  const to = await world.nextMoment();
  await endAfter();
  await quick('justAfter', ann);
  await begin('neverAfter', ann);
  await world.passTime(DAY);
  await endMorning();
  await quick('nextDay', ann, session);
  await world.passTime(25 * DAY);
  await endMonth();
  period = `from=${from}&to=${to}`;
  during = `underWayFrom=${from}&underWayTo=${to}`;
});

const namesOf = (found) =>
  found.map(({ id }) => Object.keys(rounds).find((name) => rounds[name].id === id)).join(' ');

async function expectListed(by, query, names, limit = 2) {
  expect([query, namesOf(await by.all(`/v1/rounds?limit=${limit}&${query}`))]).toEqual([query, names]);
}

test('a list has every round that began before the end and was not settled before the start', async () => {
  const all = 'shortOut never untilMorning within shortInto longInto neverFromBefore month';
  for (const limit of [1, 50]) await expectListed(world.auditor, during, all, limit);
  await expectListed(ann, during, 'never untilMorning within longInto');
  await expectListed(bob, during, 'shortOut shortInto neverFromBefore month');
  await expectListed(world.auditor, period, 'within longInto shortInto');
});

test('it combines with the other filters', async () => {
  const { sessionId, hash, settledAt } = rounds.untilMorning;
  for (const [query, names] of [
    [`playerId=${bob.id}&tableId=classic`, 'shortOut shortInto neverFromBefore month'],
    ['tableId=classic&settled=true', 'shortOut untilMorning within shortInto longInto month'],
    ['tableId=european', ''],
    ['sandbox=false', ''],
    [`sessionId=${sessionId}`, 'untilMorning within longInto'],
    [`sessionId=${sessionId}&to=${settledAt}`, 'within longInto'],
    ['settled=false', 'never neverFromBefore'],
    ['outcome=lose', 'within'],
    [`hash=${hash}`, 'untilMorning'],
    [`hash=${rounds.month.hash}`, 'month'],
    [`hash=${rounds.justBefore.hash}`, ''],
    [`from=${settledAt}`, 'month untilMorning'],
    [`from=2001-01-01&to=${rounds.month.settledAt}`, 'untilMorning shortOut within longInto shortInto'],
    [`from=2001-01-01&playerId=${bob.id}`, 'month shortOut shortInto'],
  ])
    await expectListed(world.auditor, `${during}&${query}`, names);
});

test('the start counts and the end does not, and either may be left out', async () => {
  const { startedAt, settledAt, sessionId } = rounds.untilMorning;
  const after = (time) => new Date(Date.parse(time) + 1).toISOString();
  for (const [query, names] of [
    [`underWayFrom=${settledAt}`, 'nextDay untilMorning'],
    [`underWayFrom=${after(settledAt)}`, 'nextDay'],
    [`underWayTo=${startedAt}`, 'within longInto'],
    [`underWayTo=${after(startedAt)}`, 'untilMorning within longInto'],
  ])
    await expectListed(ann, `sessionId=${sessionId}&${query}`, names);
  expect(await outcome(ann.get(`/v1/rounds?underWayFrom=${settledAt}&underWayTo=${startedAt}`))).toBe(
    '400 invalid-request',
  );
});

test('an export has those that were settled since, in that order', async () => {
  const exported = async (by, rest = '') => namesOf(await by.lines(`/v1/rounds/export?${during}${rest}`));
  expect(await exported(world.auditor)).toBe('shortInto longInto within shortOut untilMorning month');
  expect(await exported(bob)).toBe('shortInto shortOut month');
  expect(await exported(ann, `&sessionId=${rounds.within.sessionId}`)).toBe('longInto within untilMorning');
  expect(await exported(world.auditor, `&${period}`)).toBe('shortInto longInto within');
});

test('an unsettled round shows no more than its table does, and keeps its place when it is settled', async () => {
  const first = await world.auditor.read(`/v1/rounds?${during}&limit=2`);
  expect(first.data[1]).toEqual(rounds.never);
  expect(first.data[1]).toMatchObject({ dealer: { cards: ['TD'] }, shoe: { serverSeed: null } });
  await ok(ann.act({ id: rounds.never.sessionId }, 'stand'));
  await ok(bob.act({ id: rounds.neverFromBefore.sessionId }, 'stand'));
  const rest = await world.auditor.read(`/v1/rounds?${during}&cursor=${first.nextCursor}`);
  expect(namesOf(rest.data)).toBe('untilMorning within shortInto longInto neverFromBefore month');
});
