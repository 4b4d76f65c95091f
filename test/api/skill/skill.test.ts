import { jest } from '@jest/globals';
import { JobThread } from '../../../src/api/odds/job-thread.js';
import { ReviewFunds } from '../../../src/api/odds/review-funds.js';
import { Grader } from '../../../src/api/skill/grader.js';
import { Books } from '../../../src/store/writes/books.js';
import { eventually, ok, outcome, sum, times } from '../../support/api.js';
import { reference } from '../../support/reference.js';
import { useService } from '../../support/service.js';
import { enter, tournamentsOf } from '../../support/tournaments.js';

const world = useService({}, { tournamentLookMs: 50 });

const NOTHING = { rounds: 0, decisions: 0, mistakes: 0, cost: 0, expectedNet: 0, net: 0, commonMistakes: [] };
/** Few hands of one deck keep the analysis quick. */
const SMALL = { decks: 1, maxHands: 2 };
const skillOf = ({ id }, by, query = '') => by.read(`/v1/players/${id}/skill${query}`);
const found = async (by, query) => (await by.all(`/v1/rounds?${query}`)).map(({ id }) => id);
const openAt = async (player, terms, session) =>
  player.open({ tableId: (await world.operator.table(terms)).id, ...session });

/** What the report and the filter must say, from each round's review. */
async function fromReviews({ id }, by) {
  const rounds = await by.all(`/v1/rounds?playerId=${id}&settled=true`);
  const [costs, nets, wrong, right] = [[], [], [], []];
  for (const round of rounds) {
    const seats = round.seats.filter(({ playerId }) => playerId === id);
    const { decisions } = await by.read(`/v1/rounds/${round.id}/review`);
    const own = decisions.filter(({ seat }) => seats.some((each) => each.seat === seat));
    costs.push(...own.map(({ cost }) => cost));
    nets.push(...seats.map(({ net }) => net));
    (own.some(({ cost }) => cost > 1e-6) ? wrong : right).push(round.id);
  }
  const mistakes = costs.filter((cost) => cost > 1e-6).length;
  const sums = { rounds: rounds.length, decisions: costs.length, mistakes, net: sum(nets) };
  return { sums: { ...sums, cost: expect.closeTo(sum(costs), 6) }, wrong, right };
}

async function expectAsReviewed(player, by) {
  const { sums, wrong, right } = await fromReviews(player, by);
  expect(await skillOf(player, by)).toMatchObject(sums);
  expect(await found(by, `playerId=${player.id}&mistake=true&limit=2`)).toEqual(wrong);
  expect(await found(by, `playerId=${player.id}&mistake=false`)).toEqual(right);
}

test('mistakes cost what the reference values say, and the expected net adds the edges of the stakes', async () => {
  const { ev } = reference('decision-ev').cases.find(
    (row) =>
      row.ruleSet === 'base' && !row.remaining && row.upcard === 1 && row.cards.toSorted().join() === '10,6',
  );
  const { playerReturn } = reference('house-edge').ruleSets.find(({ id }) => id === 'base');
  const player = await world.signUp();
  expect(await skillOf(player, player)).toEqual(NOTHING);
  const session = await openAt(player, { sideBets: ['luckyLucky'] });
  const stand = () => player.deal(session, 'TS AD 6H 7C', 'decline-insurance stand');
  const first = await stand();
  const moment = await world.nextMoment();
  const second = await stand();
  const insured = await player.deal(session, 'TS AD 9H 7C', 'insurance stand');
  const right = await player.deal(session, 'TS 9D TH 8C', 'stand', {
    bets: [{ amount: 2000, sideBets: { luckyLucky: 100 } }],
  });
  await player.deal(session, 'TS 9D TH 8C');

  const [standing, insuring] = [2000 * (-0.5 - ev.stand), 500 * (1 - (3 * 95) / 309)];
  const edges = 5000 * playerReturn.cdzMinus - 100 * reference('side-bets').houseEdge.luckyLucky[6];
  const costing = (cost) => ({ upcard: 1, cost: expect.closeTo(cost, 5) });
  expect(await skillOf({ id: 'me' }, player)).toEqual({
    rounds: 4,
    decisions: 7,
    mistakes: 3,
    cost: expect.closeTo(standing + insuring, 5),
    expectedNet: expect.closeTo(edges - standing - insuring, 1),
    net: -1000 - 1000 + 500 + 1900,
    commonMistakes: [
      { hand: 'hard 16', action: 'stand', best: 'surrender', count: 2, ...costing(standing) },
      { hand: 'any', action: 'insurance', best: 'decline-insurance', count: 1, ...costing(insuring) },
    ],
  });
  expect(await skillOf(player, world.auditor, `?to=${moment}`)).toMatchObject({ rounds: 1, mistakes: 1 });
  expect(await skillOf(player, world.auditor, `?from=${moment}`)).toMatchObject({ rounds: 3, mistakes: 2 });

  for (const [query, views] of [
    ['mistake=true&limit=1', [insured, second, first]],
    ['mistake=false&sessionId=current', [right]],
    ['mistake=true&outcome=win', [insured]],
    [`mistake=true&from=${moment}&limit=1`, [insured, second]],
    ['mistake=true&settled=false', []],
  ])
    expect([query, await found(player, query)]).toEqual([query, views.map(({ round }) => round.id)]);
  expect(await found(world.auditor, `mistake=true&tableId=${session.tableId}`)).toHaveLength(3);
  for (const path of [
    'rounds?mistake=maybe',
    'rounds/export?mistake=true',
    'players/me/skill?from=2030-01-02&to=2030-01-01',
  ])
    expect(await outcome(player.get(`/v1/${path}`))).toBe('400 invalid-request');
});

test('a player learns nothing of a shoe in use, even after staff have asked, until it is retired', async () => {
  const player = await world.livePlayer();
  const session = await openAt(player, { rules: { ...SMALL, penetrationPercent: 75 } });
  for (let round = 0; round < 4; round++) await player.play(session);
  await expectAsReviewed(player, world.auditor);
  for (const own of [player, world.operator.actingFor(player)]) {
    expect(await skillOf(player, own)).toEqual(NOTHING);
    for (const query of ['mistake=true', 'mistake=false', `mistake=false&sessionId=${session.id}`])
      expect(await found(own, query)).toEqual([]);
  }
  await ok(player.delete(`/v1/sessions/${session.id}`));
  await expectAsReviewed(player, player);
});

test("at a shared table each player has only its own seats' decisions", async () => {
  const [ann, bob] = [await world.livePlayer(), await world.livePlayer()];
  const session = await openAt(ann, { rules: SMALL }, { shared: true });
  await ok(bob.sit(session));
  await eventually(async () => {
    await ok(ann.bet(session));
    let view = await ok(bob.bet(session));
    while (view.round.turn) {
      const mover = view.round.turn.seat === 1 ? ann : bob;
      const { best, ev } = await mover.read(`/v1/sessions/${session.id}/advice`);
      const [[worst]] = Object.entries(ev).sort(([, a], [, b]) => a - b);
      view = await ok(mover.act(session, mover === ann ? best : worst));
    }
    return view.round.events.some(({ type, seat }) => type === 'action' && seat === 2);
  });
  for (const player of [ann, bob]) await expectAsReviewed(player, player);
  const query = `sessionId=${session.id}&mistake=true`;
  expect(await found(ann, query)).toEqual([]);
  expect(await found(ann, `${query}&playerId=${bob.id}`)).toHaveLength(1);
  expect(await found(world.auditor, query)).toHaveLength(1);
  expect(await found(world.auditor, `${query}&playerId=${ann.id}`)).toEqual([]);
});

test('a double that the player could not pay for is no mistake', async () => {
  const player = await world.signUp();
  const bets = [{ amount: await player.balance() }];
  const session = await openAt(player, { rules: SMALL, maxBet: bets[0].amount });
  await player.deal(session, '6S 6D 5H TC TS TD', 'hit', { bets });
  await player.deal(session, '6S 6D 5H TC TS TD', 'hit');
  expect(await skillOf(player, player)).toMatchObject({ decisions: 2, mistakes: 1 });
});

test("a tournament's rounds are searched only after its end, and are never in the report", async () => {
  const { create, end } = tournamentsOf(world);
  const [tournament, player] = [await create(), await world.livePlayer()];
  const session = await enter(player, tournament);
  for (let round = 0; round < 3; round++) await player.play(session);
  for (const by of [player, world.auditor])
    for (const mistake of [true, false])
      expect(await found(by, `tournamentId=${tournament.id}&mistake=${mistake}`)).toEqual([]);
  await end(tournament);
  const { wrong, right } = await fromReviews(player, player);
  expect([await found(player, 'mistake=true'), await found(player, 'mistake=false')]).toEqual([wrong, right]);
  expect(await skillOf(player, player)).toEqual(NOTHING);
});

describe('beside a guest who asks for much', () => {
  const [ROUNDS, SEATS] = [6, 7];
  afterEach(() => jest.restoreAllMocks());

  /** Each seat stands on 20 against a 9. */
  async function busyGuest() {
    const guest = await world.signUp();
    const session = await openAt(guest, { rules: { decks: 2, maxHands: 1 } });
    const bets = Array.from({ length: SEATS }, (_, index) => ({ seat: index + 1, amount: 100 }));
    const cards = `${'TS '.repeat(SEATS)}9D ${'KH '.repeat(SEATS)}8C`;
    for (let round = 0; round < ROUNDS; round++)
      await guest.deal(session, cards, Array(SEATS).fill('stand').join(' '), { bets });
    return guest;
  }

  /** Holds the first turn of grading until `release`, and notes whose decisions each turn graded, and how many. */
  function watchTurns() {
    const { run } = JobThread.prototype;
    const watch = { turns: [], prepared: jest.spyOn(ReviewFunds.prototype, 'of') };
    const held = new Promise((resolve) => (watch.release = resolve));
    jest.spyOn(JobThread.prototype, 'run').mockImplementation(async function (job) {
      if (job.name !== 'marks') return run.call(this, job);
      const turn = { playerId: job.input[0].row.playerIds[0] };
      watch.turns.push(turn);
      await held;
      const marks = await run.call(this, job);
      turn.decisions = marks.flat().length;
      return marks;
    });
    watch.queued = async (requests) => {
      await eventually(() => watch.turns.length > 0 && watch.prepared.mock.calls.length === requests);
      await Promise.all(watch.prepared.mock.results.map(({ value }) => value));
      await world.now();
    };
    return watch;
  }

  test('staff wait for one short turn, and requests that are alike grade each decision once', async () => {
    const [guest, other] = [await busyGuest(), await world.signUp()];
    await other.deal(await other.open(), 'TS 9D 2H 8C', 'stand');
    const { turns, queued, release } = watchTurns();
    const reports = times(3, () => skillOf(guest, guest));
    await queued(3);
    const search = found(world.auditor, `playerId=${other.id}&mistake=true`);
    await queued(4);
    release();

    expect(await search).toHaveLength(1);
    expect(await reports).toMatchObject(Array(3).fill({ decisions: ROUNDS * SEATS, mistakes: 0 }));
    expect(turns.slice(0, 3).map(({ playerId }) => playerId)).toEqual([guest.id, other.id, guest.id]);
    expect(sum(turns.map(({ decisions }) => decisions))).toBe(ROUNDS * SEATS + 1);
  });

  test('the work ends with the turn in which the guest leaves', async () => {
    const guest = await busyGuest();
    const { turns, queued, release } = watchTurns();
    const grades = jest.spyOn(Grader.prototype, 'grades');
    const leaving = new AbortController();
    const request = { headers: { authorization: `Bearer ${guest.token}` }, signal: leaving.signal };
    fetch(`${world.url}/v1/players/me/skill`, request).catch(() => {});
    await queued(1);
    leaving.abort();
    await eventually(() => grades.mock.calls[0][1].signal.aborted);
    release();
    await expect(grades.mock.results[0].value).rejects.toMatchObject({ code: 'request-timeout' });
    expect(turns).toHaveLength(1);
    expect(turns[0].decisions).toBeLessThan(ROUNDS * SEATS);
  });

  test("its wait for the books holds up nobody, and does not count towards staff's", async () => {
    const guest = await world.signUp();
    const { close } = Books.prototype;
    let release;
    const closing = jest.spyOn(Books.prototype, 'close').mockImplementationOnce(async function (...given) {
      await new Promise((resolve) => (release = resolve));
      return close.apply(this, given);
    });
    const report = skillOf(guest, guest, `?to=${await world.nextMoment()}`);
    await eventually(() => release);
    expect(await skillOf(guest, world.auditor)).toEqual(NOTHING);
    const { closingsInLastSecond } = closing.mock.contexts[0];
    closingsInLastSecond.clear();
    release();
    await report;
    expect([...closingsInLastSecond.keys()]).toEqual(['guest']);
  }, 10_000);
});
