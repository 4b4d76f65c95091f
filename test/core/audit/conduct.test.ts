// The edges that a running service cannot be made to hit: single milliseconds, and what 0.2.0 logged.
import { builtInTable } from '../../../src/core/audit/conduct/built-in-tables.js';
import { ConductCheck } from '../../../src/core/audit/conduct/conduct-check.js';

const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];
/** A Monday's first moment. The Sunday before it is 28 February. */
const START = Date.parse('2027-03-01T00:00:00Z');
const iso = (ms) => new Date(START + ms).toISOString();

/** Of 0.2.0, it has no `committedAt`. */
const oldAction = (ms, action, fields = {}) => ({
  type: 'action',
  at: iso(ms),
  data: { action, subjectId: 'ann', details: {}, actor: { id: 'operator' }, createdAt: iso(ms), ...fields },
});
const action = (ms, name, fields) => oldAction(ms, name, { committedAt: iso(ms + 5), ...fields });
const limit = (ms, details, by = 'operator') => action(ms, 'limits-changed', { details, actor: { id: by } });
const excluding = { after: { id: 'r', type: 'self-exclusion', until: iso(DAY) } };

/** A lost round that is named after its time. */
function round(ms, { amount = 100, settled = ms, mover = { tokenId: 'first' } } = {}) {
  const data = {
    id: String(ms),
    tableId: 'classic',
    table: builtInTable('classic'),
    formatVersion: 3,
    seats: [{ seat: 1, playerId: 'ann' }],
    events: [{ type: 'bet', seat: 1, amount, at: iso(ms), ...mover }],
    startedAt: iso(ms),
    settledAt: iso(settled),
  };
  return { type: 'round', at: iso(settled), data };
}

/** Gives each breach as "round rule", and holds that a run after every entry finds the same as one run. */
function breaches(...entries) {
  const lines = entries
    .filter(({ type }) => type === 'round')
    .map(({ data }) => data)
    .sort((a, b) => a.id - b.id)
    .map(({ id: roundId, events: [{ amount, at }] }, place) => {
      return { playerId: 'ann', sequence: place + 1, type: 'bet', amount: -amount, roundId, createdAt: at };
    });
  function audit(runs) {
    const [found, unread] = [new Set(), [...lines]];
    let progress;
    for (const run of runs) {
      const onFault = (fault) => found.add(fault.replace(/^round (\S+) breaks the rule (\S+):.*/, '$1 $2'));
      const check = new ConductCheck(progress, { creationOf: () => undefined }, onFault);
      for (const entry of run) {
        while (unread[0]?.createdAt <= entry.at) check.addLine(unread.shift());
        check.add(entry);
      }
      check.finish();
      progress = JSON.parse(JSON.stringify(check.progress));
    }
    return [...found].sort();
  }
  const whole = audit([entries]);
  if (entries.length < 100) expect(audit(entries.map((entry) => [entry]))).toEqual(whole);
  return whole;
}

test('a restriction binds from the millisecond after its commit, until its end', () => {
  const bets = [5, 6, DAY - 1, DAY].map((ms) => round(ms));
  expect(breaches(action(0, 'restriction-added', excluding), ...bets)).toEqual([
    '6 self-exclusion',
    `${DAY - 1} self-exclusion`,
  ]);
});

test('one of 0.2.0 binds after 3 seconds, and no committedAt can put it off longer', () => {
  for (const committedAt of [undefined, iso(DAY)])
    expect(
      breaches(oldAction(0, 'restriction-added', { ...excluding, committedAt }), round(3000), round(3001)),
    ).toEqual(['3001 self-exclusion']);
});

test('a self-exclusion outlasts an entry that lifts it', () => {
  const entries = [action(0, 'restriction-added', excluding), action(10, 'restriction-lifted', excluding)];
  expect(breaches(...entries, round(20))).toEqual(['20 self-exclusion']);
});

test('a round that is settled days later is judged as of its bet', () => {
  const pause = (ms, paused) =>
    action(ms, 'table-changed', { subjectId: 'classic', before: { paused: !paused }, after: { paused } });
  const late = (ms) => round(ms, { settled: 3 * DAY });
  expect(
    breaches(pause(100, true), pause(200, false), pause(DAY, true), late(105), late(199), late(200)),
  ).toEqual(['199 table-paused']);
});

test('a loosening waits 24 hours from when it was first asked for, unless it is cancelled', () => {
  const asked = [200, 900, 900].map((maxStake, place) => limit(place * SECOND, { maxStake }, 'ann'));
  const bets = [DAY + SECOND - 1, DAY + SECOND].map((ms) => round(ms, { amount: 900 }));
  expect(breaches(...asked, ...bets)).toEqual([`${DAY + SECOND - 1} maxStake`]);
  expect(breaches(...asked, limit(MINUTE, { maxStake: 200 }, 'ann'), ...bets)).toHaveLength(2);
});

test('a key that acts for a player cannot loosen at once, and staff can loosen their own', () => {
  const byKey = (ms, maxStake) => limit(ms, { maxStake, actAs: 'ann' }, 'key');
  const bet = round(MINUTE, { amount: 900 });
  expect(breaches(byKey(0, 200), byKey(SECOND, 900), bet)).toEqual([`${MINUTE} maxStake`]);
  expect(breaches(limit(0, { maxStake: 200 }), limit(SECOND, { maxStake: null }), bet)).toEqual([]);
});

test('in 0.2.0, a limit that was left out was removed', () => {
  const put = (ms, staff) =>
    oldAction(ms, 'limits-changed', { details: staff, after: { staff, own: {}, pending: {} } });
  const bets = [MINUTE, 3 * MINUTE].map((ms) => round(ms, { amount: 900 }));
  expect(breaches(put(0, { maxStake: 200 }), bets[0], put(2 * MINUTE, {}), bets[1])).toEqual([
    `${MINUTE} maxStake`,
  ]);
});

test.each([
  ['dailyLoss', DAY],
  ['weeklyLoss', 7 * DAY],
  ['monthlyLoss', 31 * DAY],
])('%s counts from the first to the last millisecond of its period', (name, length) => {
  const bets = [-1, 0, length - 1, length].map((ms) => round(ms));
  expect(breaches(limit(-DAY, { [name]: 100 }), ...bets)).toEqual([`${length - 1} ${name}`]);
});

test('rounds may be exactly minRoundSeconds apart, and one may begin as another is settled', () => {
  const bets = [10_000, 12_000, 13_999].map((ms) => round(ms));
  expect(breaches(limit(0, { minRoundSeconds: 2 }), ...bets)).toEqual(['13999 minRoundSeconds']);
  expect(
    breaches(limit(0, { maxOpenRounds: 1 }), round(99), round(10, { settled: 100 }), round(100)),
  ).toEqual(['99 maxOpenRounds']);
});

test('a reality check is due a full interval into a sitting or after the last, and a break ends the sitting', () => {
  const at = (minutes, ms = 0) => round(minutes * MINUTE + ms);
  const checked = action(11 * MINUTE, 'reality-check-acknowledged');
  const later = [at(21, -1), at(21), at(51, -1), at(81, -1)];
  expect(
    breaches(at(0), limit(10, { realityCheckMinutes: 10 }), at(10, -1), at(10), checked, ...later),
  ).toEqual([10 * MINUTE, 21 * MINUTE, 51 * MINUTE - 1].map((ms) => `${ms} realityCheckMinutes`).sort());
});

test('a first reality check need not count more than 10,000 entries back', () => {
  const sitting = Array.from({ length: 11_000 }, (_, place) => round(place * 60));
  const first = limit(11 * MINUTE, { realityCheckMinutes: 11 });
  expect(breaches(...sitting, first, round(11 * MINUTE + 10), round(23 * MINUTE))).toEqual([
    `${23 * MINUTE} realityCheckMinutes`,
  ]);
});

describe('tokens and keys', () => {
  const key = action(0, 'key-created', { subjectId: 'key', details: { scopes: ['play'], expiresAt: null } });
  const created = action(10, 'player-created', { actor: { id: 'key' }, after: { tokenId: 'first' } });
  const byKey = (ms) => round(ms, { mover: { keyId: 'key' } });
  const revoked = (details) => action(100, 'key-revoked', { subjectId: 'key', details });

  test('a recovery ends them all', () => {
    const recovered = action(100, 'database-recovered', { subjectId: 'database' });
    expect(breaches(key, created, round(50), byKey(51), recovered, round(200), byKey(201))).toEqual([
      '200 token',
      '201 key',
    ]);
  });

  test('a revocation that counted no tokens, as in 0.2.0, or that named a successor, ends only the key', () => {
    for (const details of [{}, { tokens: 1, successor: 'operator' }])
      expect(breaches(key, created, revoked(details), round(200), byKey(201))).toEqual(['201 key']);
  });

  test('tokens that were too many for their revocation have a day to go', () => {
    const bets = [round(200), round(2 * DAY)];
    expect(breaches(key, created, revoked({ tokens: 9000, tokensLeft: true }), ...bets)).toEqual([
      `${2 * DAY} token`,
    ]);
  });

  test("a launch of 0.2.0 may have given a token that the journal does not name, for that token's life", () => {
    const launched = oldAction(20, 'launch-created', { details: { expiresInSeconds: 60 } });
    const bets = [2 * MINUTE, 3 * MINUTE].map((ms) => round(ms, { mover: { tokenId: 'launched' } }));
    expect(breaches(created, launched, ...bets)).toEqual([`${3 * MINUTE} token`]);
  });

  test('a token that ended long ago is forgotten, and neither works again nor faults its old round', () => {
    const replacements = Array.from({ length: 30 }, (_, place) =>
      action(100 * (place + 1), 'token-replaced', { after: { tokenId: `token-${place}` } }),
    );
    expect(breaches(created, ...replacements, round(50, { settled: DAY }), round(DAY))).toEqual([
      `${DAY} token`,
    ]);
  });
});
