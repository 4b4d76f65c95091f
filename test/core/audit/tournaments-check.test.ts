import { PlayersCheck } from '../../../src/core/audit/players-check.js';
import { hashRound } from '../../../src/core/audit/receipt.js';
import { TournamentsCheck } from '../../../src/core/audit/tournaments-check.js';
import { verifyRound } from '../../../src/core/audit/verify-round.js';
import { frozenReceipts } from '../../support/receipts.js';

const [BEFORE, START, END] = ['09', '10', '12'].map((hour) => `2026-03-01T${hour}:00:00.000Z`);
const TERMS = {
  ...{ name: 'Cup', tableId: 'classic', startsAt: START, endsAt: END, rounds: 2, startingChips: 1000 },
  ...{ entryFee: 50, addedPrize: 3, prizePercents: [50, 30, 20], maxEntrants: 4 },
  ...{ sandbox: false, currency: 'EUR', brand: 'north', invited: ['ann', 'bob', 'cy', 'dee', 'eve'] },
};

const action = (name, subjectId, details = {}, createdAt = END) => ({
  type: 'action',
  data: { action: name, subjectId, details, createdAt },
});
const moved = (type, playerId, amount) => ({
  type: 'transfer',
  data: { type, playerId, amount, reference: 'tournament:cup', createdAt: END },
});
const created = (id) => action('player-created', id, { sandbox: false, currency: 'EUR', brand: 'north' });
const entered = (id) =>
  action('tournament-entered', id, { tournamentId: 'cup', sessionId: `of-${id}` }, BEFORE);
const round = (id, playerId, bet, payout) => ({
  type: 'round',
  data: {
    ...{
      id,
      tournamentId: 'cup',
      sessionId: `of-${playerId}`,
      startedAt: START,
      sandbox: false,
      brand: 'north',
    },
    ...{ tableId: 'classic', table: { minBet: 100 }, seats: [{ playerId }] },
    events: [
      { type: 'bet', seat: 1, amount: bet, sideBets: {} },
      { type: 'payout', seat: 1, amount: payout },
    ],
  },
});
const place = (rank, playerId, chips, roundsLeft, prize) => ({ rank, playerId, chips, roundsLeft, prize });

const opening = () => ({
  ...Object.fromEntries(['ann', 'bob', 'cy', 'dee', 'eve'].map((id) => [id, created(id)])),
  terms: action('tournament-created', 'cup', structuredClone(TERMS), BEFORE),
  ...Object.fromEntries(
    ['ann', 'bob', 'cy', 'dee'].flatMap((id) => [
      [`${id}Fee`, moved('entry-fee', id, -50)],
      [`${id}Entry`, entered(id)],
    ]),
  ),
});

/**
 * Cy ends with 1000 + 500 - 100 for its unplayed round. Bob loses 200 and pushes, and Ann sits both out, so both have
 * 800. Dee loses 950, and its unplayed round takes the rest. The pool is 203: half is 101.5, and the two that tie for
 * 30% and 20% get 50.75 each. That leaves two odd chips, for Cy and then for Ann, who entered before Bob.
 */
const PLACES = [
  place(1, 'cy', 1400, 1, 102),
  place(2, 'ann', 800, 2, 51),
  place(2, 'bob', 800, 0, 50),
  place(4, 'dee', 0, 1, 0),
];

const finished = () => ({
  ...opening(),
  bobFirst: round('b1', 'bob', 200, 0),
  cyRound: round('c1', 'cy', 500, 1000),
  bobLast: round('b2', 'bob', 800, 800),
  deeRound: round('d1', 'dee', 950, 0),
  cyPrize: moved('prize', 'cy', 102),
  annPrize: moved('prize', 'ann', 51),
  top: action('tournament-paid', 'cup', { places: structuredClone(PLACES.slice(0, 2)) }),
  bobPrize: moved('prize', 'bob', 50),
  rest: action('tournament-paid', 'cup', { places: structuredClone(PLACES.slice(2)) }),
  end: action('tournament-finished', 'cup', { entrants: 4, pool: 203 }),
});

const cancelled = () => ({
  ...opening(),
  cancelling: action('tournament-cancelled', 'cup'),
  ...Object.fromEntries(['ann', 'bob', 'cy', 'dee'].map((id) => [`${id}Refund`, moved('refund', id, 50)])),
  end: action('tournament-refunded', 'cup', { entrants: 4 }),
});

/** Each entry is a run of its own if `inRuns`. A story's value may be a list of entries. */
function audit(story, inRuns = false) {
  const [faults, payments, results] = [[], [], []];
  const onFault = (message) => faults.push(message);
  const players = new PlayersCheck(undefined, onFault);
  let check = new TournamentsCheck(undefined, players, onFault);
  for (const [index, entry] of Object.values(story).flat().entries()) {
    players.add({ index, ...entry });
    const consequences = check.add({ index, ...entry });
    payments.push(...(consequences.payments ?? []).map(({ playerId, amount }) => `${playerId} ${amount}`));
    if (consequences.result) results.push(consequences.result);
    if (!inRuns) continue;
    // No commit here has more than three entries, and a run reads to the end of those that began before it.
    check.finish(index - 1);
    check = new TournamentsCheck(JSON.parse(JSON.stringify(check.progress)), players, onFault);
  }
  check.finish(Infinity);
  return { faults, payments, results, kept: check.progress };
}

describe.each([false, true])('cut after each entry: %s', (inRuns) => {
  test('an honest tournament gives the result of the rules, and is then forgotten', () => {
    expect(audit(finished(), inRuns)).toEqual({
      faults: [],
      payments: ['cy 102', 'ann 51', 'bob 50', 'dee 0'],
      results: [{ id: 'cup', terms: TERMS, status: 'finished', entrants: 4, places: PLACES }],
      kept: [],
    });
  });

  test('so does a cancelled one', () => {
    expect(audit(cancelled(), inRuns)).toMatchObject({
      faults: [],
      payments: ['ann 50', 'bob 50', 'cy 50', 'dee 50'],
      results: [{ status: 'cancelled', entrants: 4 }],
      kept: [],
    });
  });

  const change = (entry, fields) => Object.assign(entry.data, fields);
  const terms = (fields) => (story) => Object.assign(story.terms.data.details, fields);
  const line = (step, index, fields) => (story) =>
    Object.assign(story[step].data.details.places[index], fields);
  const after =
    (name, ...entries) =>
    (story) =>
      (story[name] = [story[name], ...entries]);
  const decision = (fields) => (story) =>
    story.cyRound.data.events.push({ type: 'action', amount: 0, ...fields });
  const without = (name) => (story) => delete story[name];

  test.each([
    [
      'the prize in the ledger of player cy: expected 102, found 103',
      (s) => change(s.cyPrize, { amount: 103 }),
    ],
    ['the prize in the ledger of player bob: expected 50, found 0', without('bobPrize')],
    ['its prizes add up to 153, and its pool is 203', without('bobPrize')],
    ['player cy has a second prize', after('cyPrize', moved('prize', 'cy', 102))],
    ['player cy has a prize of 102 that no line of the result', after('top', moved('prize', 'cy', 102))],
    ['player eve has a prize of 5 that no line of the result', after('cyRound', moved('prize', 'eve', 5))],
    [
      'the prize of 5 of player cy belongs to no tournament that is open',
      after('end', moved('prize', 'cy', 5)),
    ],
    [
      'line 3 of the result.prize: expected 50, found 51',
      (s) => [
        line('top', 1, { prize: 50 })(s),
        line('rest', 0, { prize: 51 })(s),
        change(s.annPrize, { amount: 50 }),
        change(s.bobPrize, { amount: 51 }),
      ],
    ],
    ['line 3 of the result.rank: expected 2, found 3', line('rest', 0, { rank: 3 })],
    ['line 1 of the result.chips: expected 1400, found 1500', line('top', 0, { chips: 1500 })],
    ['line 2 of the result.playerId: expected "ann", found "bob"', line('top', 1, { playerId: 'bob' })],
    ['line 5 of the result: expected "no more entrants"', (s) => s.rest.data.details.places.push(PLACES[0])],
    ['it is finished with 2 of its 4 entrants paid', without('rest')],
    ['the result.pool: expected 203, found 200', (s) => (s.end.data.details.pool = 200)],
    ['before its end', (s) => change(s.top, { createdAt: START })],
    ['the entry fee of player bob: expected 50, found 0', without('bobFee')],
    ['the entry fee of player bob: expected 50, found 40', (s) => change(s.bobFee, { amount: -40 })],
    ['player bob has a second entry-fee', after('bobFee', moved('entry-fee', 'bob', -50))],
    ['player eve has an entry fee of 50 that no entry', after('bobFee', moved('entry-fee', 'eve', -50))],
    ['player bob has a refund, but it is not cancelled', after('bobLast', moved('refund', 'bob', 50))],
    ['player bob has entered twice', after('bobEntry', moved('entry-fee', 'bob', -50), entered('bob'))],
    ['player dee has entered, but it had its 3 entrants', terms({ maxEntrants: 3 })],
    ['player bob has entered, but is not invited', terms({ invited: ['ann', 'cy', 'dee'] })],
    ['player ann has entered, but has EUR chips, and it is for USD', terms({ currency: 'USD' })],
    ['player ann has entered, but is not of the brand south', terms({ brand: 'south' })],
    ['player dee has entered, but it had ended', (s) => change(s.deeEntry, { createdAt: END })],
    ['the sum of prizePercents: expected 100, found 90', terms({ prizePercents: [50, 40] })],
    ['or its terms are malformed', terms({ prizePercents: null })],
    ['it is created twice', (s) => after('annEntry', s.terms)(s)],
    ['round e1 of player eve, who has not entered', after('cyRound', round('e1', 'eve', 100, 0))],
    ['round b3 of player bob is beyond its 2 rounds', after('bobLast', round('b3', 'bob', 100, 100))],
    ['stakes 801, and the entrant had 800', (s) => (s.bobLast = round('b2', 'bob', 801, 801))],
    [`began at ${BEFORE}, outside its hours`, (s) => change(s.cyRound, { startedAt: BEFORE })],
    [`began at ${END}, outside its hours`, (s) => change(s.cyRound, { startedAt: END })],
    ['round c1 of player cy is at another table', (s) => change(s.cyRound, { table: { minBet: 1 } })],
    [`has a decision at ${END} by its player`, decision({ at: END })],
    [
      `has a decision at ${START} by tournament-end`,
      decision({ at: START, automaticBecause: 'tournament-end' }),
    ],
    [`has a decision at ${START} by staff`, decision({ at: START, automaticBecause: 'staff' })],
    [
      "round b2 of player bob is not in the entry's session",
      (s) => [
        after('deeEntry', action('recovery-started', 'database'))(s),
        change(s.bobFirst, { sessionId: 'second' }),
        change(s.bobLast, { sessionId: 'third' }),
      ],
    ],
    ["is not in the entry's session", (s) => change(s.bobLast, { sessionId: 'another' })],
    ['round a1 of player ann comes after prizes were paid', after('top', round('a1', 'ann', 100, 100))],
    ['it is cancelled after a round was played', after('bobFirst', action('tournament-cancelled', 'cup'))],
  ])('a fault: %s', (cause, edit) => {
    const story = finished();
    edit(story);
    const { faults } = audit(story, inRuns);
    expect(faults.filter((fault) => fault.startsWith('tournament cup: ')).join('\n')).toContain(cause);
  });

  test.each([
    ['the refund of player bob: expected 50, found 0', without('bobRefund')],
    ['the refund of player bob: expected 50, found 49', (s) => change(s.bobRefund, { amount: 49 })],
    ['player bob has a second refund in the ledger', after('bobRefund', moved('refund', 'bob', 50))],
    ['player eve has a refund, but has not entered', after('bobRefund', moved('refund', 'eve', 50))],
    [
      'round a1 of player ann was played, though it is cancelled',
      after('cancelling', round('a1', 'ann', 100, 0)),
    ],
    ['the refunds.entrants: expected 4, found 3', (s) => (s.end.data.details.entrants = 3)],
  ])('a fault of a cancelled one: %s', (cause, edit) => {
    const story = cancelled();
    edit(story);
    expect(audit(story, inRuns).faults).toEqual([`tournament cup: ${cause}`]);
  });
});

test('after a recovery an entrant goes on in another session', () => {
  const story = finished();
  story.cyRound = [story.cyRound, action('recovery-started', 'database')];
  story.bobLast.data.sessionId = 'successor';
  expect(audit(story, true).faults).toEqual([]);
});

test('with no round all tie, with no fee only a prize is a payment, and with no entrant nothing is paid', () => {
  const free = () => action('tournament-created', 'cup', { ...TERMS, entryFee: 0, addedPrize: 1 });
  const unplayed = [
    ...[created('ann'), created('bob'), free(), entered('bob'), entered('ann'), moved('prize', 'bob', 1)],
    action('tournament-paid', 'cup', { places: [place(1, 'bob', 800, 2, 1), place(1, 'ann', 800, 2, 0)] }),
    action('tournament-finished', 'cup', { entrants: 2, pool: 1 }),
  ];
  expect(audit(unplayed)).toMatchObject({ faults: [], payments: ['bob 1'] });
  const empty = [free(), action('tournament-finished', 'cup', { entrants: 0, pool: 1 })];
  expect(audit(empty)).toMatchObject({ faults: [], payments: [], kept: [] });
});

test("a tournament's round must have its player's kind of chips and brand, though not its currency", () => {
  const story = finished();
  story.cyRound.data.sandbox = true;
  story.deeRound.data.brand = 'south';
  expect(audit(story).faults).toEqual([
    expect.stringMatching(/^round c1 is sandbox .* was created EUR/),
    expect.stringMatching(/^round d1 is EUR of the brand south, but/),
  ]);
});

test("a tournament's round by itself has one seat, is not stacked, and has no ledger entries", () => {
  const receipts = frozenReceipts(3);
  const faultsOf = (receipt, changes, entries = []) => {
    const round = { ...receipt, tournamentId: 'cup', currency: undefined, stacked: false, ...changes };
    const { checks } = verifyRound({ ...round, hash: hashRound(round) }, { entries });
    return checks.flatMap(({ name, ok, detail }) => (ok || name === 'cards' ? [] : detail));
  };
  const alone = receipts.find(({ seats }) => seats.length === 1);
  expect(faultsOf(alone)).toEqual([]);
  expect(faultsOf(alone, { stacked: true, sandbox: true })).toEqual([
    'stacked: expected false in tournament cup, found true',
  ]);
  const second = { ...alone.events[0], seat: alone.events[0].seat + 1 };
  expect(faultsOf(alone, { events: [alone.events[0], second, ...alone.events.slice(1)] })).toEqual([
    'seats in tournament cup: expected 1, found 2',
  ]);
  expect(faultsOf(alone, {}, [{ playerId: 'ann', type: 'bet', amount: -100 }])).toEqual([
    'ledger entries of player ann: expected "", found "bet -100"',
  ]);
});
