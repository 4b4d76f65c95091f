import fc from 'fast-check';
import { LIMIT_NAMES } from '../../../src/core/play/standing.js';
import { keyed, ok, sum } from '../../support/api.js';
import { sized } from '../../support/drill.js';
import { useService } from '../../support/service.js';

const NO_LIMITS = Object.fromEntries(LIMIT_NAMES.map((name) => [name, null]));

const world = useService({ ABANDON_SECONDS: '31536000' });
const DAY = 86_400_000;

const dayOf = (time) => Math.floor(time / DAY);
/** Numbers the periods. Day 0 was a Thursday. */
const PERIODS = {
  dailyLoss: dayOf,
  weeklyLoss: (time) => Math.floor((dayOf(time) + 3) / 7),
  monthlyLoss: (time) => new Date(time).toISOString().slice(0, 7),
};

function endOf(limit, time) {
  let day = dayOf(time);
  while (PERIODS[limit](day * DAY) === PERIODS[limit](time)) day++;
  return day * DAY;
}

const chips = (most) => fc.integer({ min: 1, max: most / 100 }).map((hundreds) => hundreds * 100);
const anyLimits = fc.record(
  {
    maxStake: chips(2500),
    dailyLoss: fc.integer({ min: 0, max: 2000 }),
    weeklyLoss: chips(2500),
    monthlyLoss: chips(3000),
    maxOpenRounds: fc.integer({ min: 1, max: 3 }),
    minRoundSeconds: fc.constantFrom(1, 60),
  },
  { requiredKeys: [] },
);
const anyCards = fc.array(fc.constantFrom('8S', '8H', 'TD', 'TC', 'AS', '5D'), {
  minLength: 40,
  maxLength: 40,
});
const step = (weight, type, fields) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields }),
});
const anyStep = fc.oneof(
  step(14, 'play', {
    place: fc.nat(2),
    amounts: fc.array(chips(700), { minLength: 1, maxLength: 2 }),
    sideBet: fc.constantFrom(0, 0, 50),
    cards: anyCards,
    wish: fc.constantFrom('double', 'split', 'hit', 'stand', 'stand'),
  }),
  step(1, 'staff', { limits: anyLimits }),
  step(1, 'own', { limits: anyLimits }),
  step(1, 'transfer', { amount: fc.constantFrom(-1500, 2000) }),
  step(2, 'wait', { ms: fc.constantFrom(1, 999, 1000, 60_000, DAY - 1, DAY) }),
  step(2, 'turn', { limit: fc.constantFrom(...Object.keys(PERIODS)), early: fc.constantFrom(0, 1) }),
);

let now = Date.UTC(2095, 11, 27);
let keysUsed = 0;
const seen = new Set();

/** The clock stands still between steps, so that the model knows each moment to the millisecond. */
function setClock(time) {
  now = time;
  return world.sql(`CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS
    $$ SELECT '${new Date(time).toISOString()}'::timestamptz $$`);
}

/** What the limits mean, worked out from the ledger and the requests alone. */
class Model {
  staff = {};
  own = {};
  waiting = {};
  ledger = [];

  static strictness = (name, value) => (name === 'minRoundSeconds' ? (value ?? 0) : -(value ?? Infinity));

  ownNow() {
    for (const [name, { value, at }] of Object.entries(this.waiting)) {
      if (at > now) continue;
      this.own[name] = value;
      delete this.waiting[name];
    }
    return this.own;
  }

  ask(limits) {
    for (const name of Object.keys({ ...this.ownNow(), ...limits })) {
      const value = limits[name];
      if (Model.strictness(name, value) >= Model.strictness(name, this.own[name])) {
        this.own[name] = value;
        delete this.waiting[name];
      } else if (!this.waiting[name] || this.waiting[name].value !== value)
        this.waiting[name] = { value, at: now + DAY };
    }
  }

  get limits() {
    const limits = { ...this.ownNow() };
    for (const [name, value] of Object.entries(this.staff))
      if (Model.strictness(name, value) > Model.strictness(name, limits[name])) limits[name] = value;
    return limits;
  }

  get balance() {
    return sum(this.ledger.map(({ amount }) => amount));
  }

  left(limit) {
    const period = PERIODS[limit];
    const entries = this.ledger.filter(({ round, at }) => round && period(at) === period(now));
    return Math.max(0, (this.limits[limit] ?? Infinity) + sum(entries.map(({ amount }) => amount)));
  }

  /** Every refusal that a stake deserves. */
  againstStake(cost) {
    const refusals = Object.keys(PERIODS)
      .filter((limit) => cost > this.left(limit))
      .map((limit) => ({
        limit,
        remaining: this.left(limit),
        resetsAt: new Date(endOf(limit, now)).toISOString(),
      }));
    return cost > this.balance ? [...refusals, { balance: this.balance, needed: cost }] : refusals;
  }

  againstBet(cost, openRounds) {
    const { maxStake, maxOpenRounds, minRoundSeconds } = this.limits;
    const allowedAt = this.ledger.findLast(({ type }) => type === 'bet')?.at + minRoundSeconds * 1000;
    return [
      ...this.againstStake(cost),
      cost > maxStake && { limit: 'maxStake' },
      openRounds >= maxOpenRounds && { limit: 'maxOpenRounds' },
      now < allowedAt && { limit: 'minRoundSeconds', resetsAt: new Date(allowedAt).toISOString() },
    ].filter(Boolean);
  }
}

function expectVerdict({ status, body }, refusals, move) {
  seen.add(`${move} ${body.limit ?? body.code ?? 'taken'}`);
  if (refusals.length === 0) return expect(body.code).toBeUndefined();
  expect([status, body.code]).toEqual([422, body.limit ? 'limit-reached' : 'insufficient-funds']);
  expect(body).toMatchObject(refusals.find(({ limit }) => limit === body.limit) ?? refusals[0]);
}

async function run(table, firstLimits, steps) {
  const [player, model, replays] = [await world.signUp(), new Model(), []];
  await ok(world.operator.transfer(player, 'withdrawal', 96_000));
  const sessions = [];
  while (sessions.length < 3) sessions.push(await player.open({ tableId: table.id }));

  /** Gives what was staked since it last read. */
  async function readLedger() {
    const { rows } = await world.sql(
      `SELECT type, amount::float8, round_id AS round, epoch_ms(created_at) AS at
         FROM ledger WHERE player_id = $1 ORDER BY sequence`,
      [player.id],
    );
    const added = rows.slice(model.ledger.length);
    model.ledger = rows;
    return sum(added.map(({ amount }) => Math.max(0, -amount)));
  }

  async function send(place, path, body) {
    const key = keyed(`move-${++keysUsed}`);
    const request = () => player.post(`/v1/sessions/${sessions[place].id}/${path}`, body, key);
    const reply = await request();
    if (reply.ok) {
      sessions[place] = reply.body;
      replays.push({ request, text: reply.text, at: now });
    }
    return reply;
  }

  async function bet({ place, amounts, sideBet, cards }) {
    const bets = amounts.map((amount) => ({ amount, sideBets: sideBet ? { perfectPairs: sideBet } : {} }));
    const cost = sum(amounts) + sideBet * amounts.length;
    const refusals = model.againstBet(cost, sessions.filter(({ round }) => round?.turn).length);
    const reply = await send(place, 'bets', { bets, stackedCards: cards });
    expectVerdict(reply, refusals, 'bet');
    expect(await readLedger()).toBe(reply.ok ? cost : 0);
  }

  async function act({ place, wish }) {
    const { round, legalActions, costs } = await player.session(sessions[place]);
    expect(Object.keys(costs).sort()).toEqual(legalActions.toSorted());
    const stake = round.events.find(({ type, seat }) => type === 'bet' && seat === round.turn.seat).amount;
    const offered = legalActions.includes('decline-insurance');
    const action = offered ? (wish === 'stand' ? 'decline-insurance' : 'insurance') : wish;
    const spendable = Math.min(model.balance, ...Object.keys(PERIODS).map((limit) => model.left(limit)));
    const insurance = Math.max(1, Math.min(stake / 2, spendable));
    const cost = { double: stake, split: stake, insurance }[action] ?? 0;

    const reply = await send(place, 'actions', { action });
    expect([action, reply.ok]).toEqual([action, legalActions.includes(action)]);
    if (reply.body.code !== 'illegal-action')
      expectVerdict(reply, model.againstStake(cost), cost ? 'raise' : 'free');
    if (reply.ok) expect(costs[action]).toBe(cost);
    expect(await readLedger()).toBe(reply.ok ? cost : 0);
  }

  async function replay() {
    for (const { request, text, at } of replays.splice(0))
      if (now - at < DAY) expect((await request()).text).toBe(text);
  }

  const steppers = {
    async play(move) {
      const { place } = move;
      await (sessions[place].round?.turn ? act(move) : bet(move));
      // A move's own reply offers what a fresh reading does.
      if (replays.at(-1)?.text === JSON.stringify(sessions[place]) && !replays.at(-1).compared) {
        replays.at(-1).compared = true;
        expect(await player.session(sessions[place])).toEqual(sessions[place]);
      }
    },
    async staff({ limits }) {
      model.staff = limits;
      expect((await world.operator.limit(player, { ...NO_LIMITS, ...limits })).effective).toEqual(
        model.limits,
      );
    },
    async own({ limits }) {
      model.ask(limits);
      expect((await player.limit(player, { ...NO_LIMITS, ...limits })).effective).toEqual(model.limits);
    },
    async transfer({ amount }) {
      await world.operator.transfer(player, amount > 0 ? 'grant' : 'withdrawal', Math.abs(amount));
      await readLedger();
    },
    wait: ({ ms }) => setClock(now + ms),
    turn: ({ limit, early }) => setClock(endOf(limit, now) - early),
  };

  await readLedger();
  await steppers.own({ limits: firstLimits });
  for (const next of steps) {
    // Before a long wait, since a key is kept for a day.
    if (next.type === 'turn') await replay();
    await steppers[next.type](next);
  }
  await replay();
  for (const { id } of sessions) await ok(world.operator.delete(`/v1/sessions/${id}?finish=true`));
}

test('over random play, limits and clock, no limit is passed and no refusal lacks a cause', async () => {
  await setClock(now);
  const table = await world.operator.table({ sideBets: ['perfectPairs'] });
  const anySteps = fc.array(anyStep, { minLength: 70, maxLength: 70 });
  await fc.assert(
    fc.asyncProperty(anyLimits, anySteps, (limits, steps) => run(table, limits, steps)),
    { seed: 12, numRuns: sized(12, 50), endOnFailure: true, unbiased: true },
  );
  const limits = [...Object.keys(PERIODS), 'maxStake', 'maxOpenRounds', 'minRoundSeconds'];
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...limits.map((limit) => `bet ${limit}`),
      'raise taken',
      expect.stringMatching(/^raise \w+Loss$/),
    ]),
  );
});
