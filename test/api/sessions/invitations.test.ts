import { randomUUID } from 'node:crypto';
import { Api, eventually, keyed, ok, outcome, times } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { watch, watchAs } from '../../support/stream.js';

const world = useService({ ABANDON_SECONDS: '1000', IDLE_SEAT_SECONDS: '2000' });
const NOBODY = '00000000-0000-7000-8000-000000000000';
const LOBBY = '/v1/sessions?shared=true';

let tableId, brand, host, guest, stranger;

async function member(fields) {
  const externalId = `chat:${randomUUID()}`;
  const body = { name: `Name of ${randomUUID()}`, externalId, sandbox: true, brand, ...fields };
  const { token, id, name } = await ok(world.operator.post('/v1/players', body));
  return Object.assign(new Api(world.url, token, id), { name, external: `external:${body.externalId}` });
}

const open = (body) => host.open({ tableId, shared: true, ...body });
const invite = (by, { id }, invited, headers) =>
  by.post(`/v1/sessions/${id}/invitations`, { invited }, headers);
/** Only a bot may name guests by their external ids. */
const hostsBot = () => world.operator.actingFor(host);
const idsOf = (rows) => rows.map(({ id }) => id);

async function untilHostDecides(session) {
  for (;;) {
    const view = await ok(host.bet(session));
    if (view.round.phase === 'playing') return view;
    await host.finish(view);
  }
}

beforeAll(async () => {
  ({ id: tableId } = await world.operator.table({ advice: true, betSeconds: 600, turnSeconds: 600 }));
});

beforeEach(async () => {
  brand = randomUUID().slice(0, 8);
  [host, guest, stranger] = await times(3, () => member());
});

test('to a stranger every route answers as for a session that does not exist, until it is invited', async () => {
  const session = await open({ invited: [guest.id] });
  const { round: settled } = await host.play(session);
  const { round: underWay } = await untilHostDecides(session);
  await eventually(async () => (await host.get(`/v1/rounds/${settled.id}/proof`)).ok);

  const reads = (id, settledId, underWayId) => [
    `/v1/sessions/${id}`,
    ...['', '/verification', '/review', '/proof'].map((tail) => `/v1/rounds/${settledId}${tail}`),
    ...['', '/verification'].map((tail) => `/v1/rounds/${underWayId}${tail}`),
    ...['', '&settled=false', `&hash=${settled.hash}`, `&playerId=${host.id}`].map(
      (query) => `/v1/rounds?sessionId=${id}${query}`,
    ),
    ...['ndjson', 'csv'].map((format) => `/v1/rounds/export?sessionId=${id}&format=${format}`),
  ];
  async function answers(id, settledId, underWayId) {
    const at = `/v1/sessions/${id}`;
    const paths = [
      `${at}/advice`,
      `${at}/events`,
      `/v1/rounds/${underWayId}/review`,
      `/v1/rounds/${underWayId}/proof`,
    ];
    const replies = [];
    for (const path of [...paths, ...reads(id, settledId, underWayId)])
      replies.push(await stranger.get(path));
    replies.push(
      await stranger.sit({ id }),
      await stranger.leave({ id }, 1),
      await stranger.bet({ id }),
      await stranger.bet({ id }, { stackedCards: ['AS'] }),
      await stranger.act({ id }, 'hit', { expectedVersion: 999 }),
      await stranger.delete(at),
      await stranger.post(`${at}/tickets`),
      await invite(stranger, { id }, [stranger.id]),
      await invite(stranger, { id }, [NOBODY]),
    );
    return replies.map(({ status, body: { code, detail } }) => ({ status, code, detail }));
  }

  const hidden = await answers(session.id, settled.id, underWay.id);
  expect(new Set(hidden.map(({ status }) => status))).toEqual(new Set([404]));
  expect(hidden).toEqual(await answers(NOBODY, NOBODY, NOBODY));
  for (const list of ['sessions', 'rounds', 'rounds/export'])
    expect(await outcome(stranger.get(`/v1/${list}?playerId=${host.id}`))).toBe('404 not-found');
  for (const query of ['', `hash=${settled.hash}`, `tableId=${tableId}`, 'settled=false'])
    expect(await stranger.all(`/v1/rounds?${query}`)).toEqual([]);
  for (const query of ['', `hash=${settled.hash}`, `tableId=${tableId}`])
    expect(await stranger.lines(`/v1/rounds/export?${query}`)).toEqual([]);

  await ok(invite(host, session, [stranger.id]));
  for (const reader of [guest, stranger, world.auditor])
    for (const path of reads(session.id, settled.id, underWay.id))
      expect([path, await outcome(reader.get(path))]).toEqual([path, '200']);
  expect(await outcome(stranger.sit(session))).toBe('201');
});

test('with nobody invited the owner is alone, also once the session is closed', async () => {
  const session = await open({ invited: [] });
  expect(session.invited).toEqual([]);
  const { round } = await host.play(session);
  await ok(host.leave(session, 1));
  for (const path of [`sessions/${session.id}`, `rounds/${round.id}`, `rounds?sessionId=${session.id}`]) {
    expect(await outcome(guest.get(`/v1/${path}`))).toBe('404 not-found');
    expect(await outcome(host.get(`/v1/${path}`))).toBe('200');
  }
  expect(await guest.all(`${LOBBY}&status=closed`)).toEqual([]);
  expect(idsOf(await host.all(`${LOBBY}&status=closed`))).toEqual([session.id]);
  expect(await outcome(invite(host, session, [guest.id]))).toBe('409 session-closed');
});

test("the lobby's pages are full, and neither they nor their cursors tell of a hidden session", async () => {
  const [all, forAnyone] = [[], []];
  for (const invited of [[], undefined, [guest.id], [guest.id], undefined, undefined, [guest.id]]) {
    const { id } = await open({ invited });
    all.unshift(id);
    if (!invited) forAnyone.unshift(id);
  }
  for (const lobby of [LOBBY, `${LOBBY}&tableId=${tableId}`, `${LOBBY}&brand=${brand}`]) {
    const first = await stranger.read(`${lobby}&limit=2`);
    expect(idsOf(first.data)).toEqual(forAnyone.slice(0, 2));
    expect(Buffer.from(first.nextCursor, 'base64url').toString()).toBe(`sessions:${forAnyone[1]}`);
    expect(await stranger.read(`${lobby}&limit=3`)).toMatchObject({ data: { length: 3 }, nextCursor: null });
    expect(idsOf(await guest.all(`${lobby}&limit=2`))).toEqual(all.slice(0, -1));
    expect(idsOf(await host.all(lobby))).toEqual(all);
  }
  expect(idsOf(await world.auditor.all(`${LOBBY}&brand=${brand}`))).toEqual(all);
  expect(await stranger.all('/v1/sessions')).toEqual([]);
});

test("a guest's stream shows an invitation, and a ticket opens no other session", async () => {
  const [session, other] = [await open({ invited: [guest.id] }), await open()];
  const { url } = await ok(stranger.post(`/v1/sessions/${other.id}/tickets`));
  expect((await watch(url.replace(other.id, session.id))).status).toBe(401);
  expect((await watchAs(stranger, session)).status).toBe(404);

  const stream = await watch((await ok(guest.post(`/v1/sessions/${session.id}/tickets`))).url);
  await ok(invite(host, session, [stranger.id]));
  expect((await stream.until(({ version }) => version === 1)).invited).toEqual([guest.id, stranger.id]);
  stream.close();
});

test('guests are named by id or external id, and are stored once each, by id alone', async () => {
  const invited = [guest.external, guest.id.toUpperCase(), host.id];
  const session = await ok(hostsBot().post('/v1/sessions', { shared: true, invited }, keyed('open')));
  expect(session.invited).toEqual([guest.id]);
  await ok(invite(hostsBot(), session, [stranger.external], keyed('invite')));
  for (const reader of [guest, world.auditor])
    expect((await reader.session(session)).invited).toEqual([guest.id, stranger.id]);
  const { rows } = await world.sql(
    'SELECT s::text FROM sessions s UNION ALL SELECT k::text FROM idempotency_keys k',
  );
  expect(JSON.stringify(rows)).toContain(stranger.id);
  expect(JSON.stringify(rows)).not.toMatch(/chat:|Name of/);
});

test('a token cannot find out whether an external id exists', async () => {
  const session = await open({ invited: [] });
  for (const invited of [[guest.external], ['external:nobody']])
    for (const request of [
      invite(host, session, invited),
      host.post('/v1/sessions', { shared: true, invited }),
    ])
      expect((await request).body).toMatchObject({
        status: 400,
        detail: expect.stringContaining('only a request with Act-As'),
      });
});

test('a session that uses neither field shows and stores neither', async () => {
  for (const session of [await host.open(), await open({ invited: null, seatsPerPlayer: null })]) {
    const { rows } = await world.sql('SELECT state, viewers FROM sessions WHERE id = $1', [session.id]);
    expect(JSON.stringify([session, rows[0].state])).not.toMatch(/invited|seatsPerPlayer/);
    expect(rows[0].viewers).toBeNull();
  }
});

test('a player of other chips or another brand, or an erased one, is refused just as nobody is', async () => {
  const others = [{ brand: 'elsewhere' }, { brand: undefined }, { sandbox: false }, {}];
  const outsiders = await Promise.all(others.map(member));
  await ok(world.operator.delete(`/v1/players/${outsiders[3].id}`));
  const session = await open({ invited: [] });
  for (const name of [
    NOBODY,
    'external:nobody',
    ...outsiders.flatMap(({ id, external }) => [id, external]),
  ]) {
    const invited = [guest.id, name];
    for (const request of [
      invite(hostsBot(), session, invited),
      hostsBot().post('/v1/sessions', { shared: true, invited }),
    ])
      expect((await request).body).toMatchObject({
        status: 400,
        errors: [{ pointer: '/invited/1', detail: 'names no player with your chips and brand' }],
      });
  }
  expect(await host.all('/v1/sessions')).toEqual([session]);
});

test.each([
  [{ invited: [] }, '/invited is only for a shared session'],
  [{ shared: false, seatsPerPlayer: 1 }, '/seatsPerPlayer is only for a shared session'],
  [{ shared: true, seatsPerPlayer: 0 }, '/seatsPerPlayer must be a whole number from 1 to 7'],
  [{ shared: true, invited: NOBODY }, '/invited lacks the square brackets'],
  [{ shared: true, invited: ['ann'] }, 'external: and then its externalId'],
  [{ shared: true, invited: Array(101).fill(NOBODY) }, '/invited has 101 items'],
])('a bad opening is told its fault (%#)', async (body, fault) => {
  const { status, body: problem } = await host.post('/v1/sessions', body);
  expect([status, problem.detail]).toEqual([400, expect.stringContaining(fault)]);
});

test('a session has at most 100 guests, however they were invited', async () => {
  const { rows } = await world.sql(
    `WITH made AS (
       INSERT INTO players (id, name, brand, created_at)
       SELECT gen_random_uuid(), 'Many', $1, now() FROM generate_series(1, 99) RETURNING id)
     INSERT INTO accounts (id, player_id, chips) SELECT id, id, 'sandbox' FROM made RETURNING id`,
    [brand],
  );
  const session = await open({ invited: idsOf(rows) });
  const replies = await Promise.all([guest, stranger].map(({ id }) => invite(host, session, [id])));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400]);
  expect(replies.find(({ ok }) => !ok).body.detail).toContain('101 guests, and a session may have 100');
  expect((await ok(invite(host, session, idsOf(rows)))).invited).toHaveLength(100);
});

test('only the owner invites, even without a seat, and only to a session by invitation', async () => {
  const session = await open({ invited: [guest.id] });
  expect(await outcome(invite(guest, session, [stranger.id]))).toBe('403 forbidden');
  for (const other of [await open(), await host.open()])
    expect(await outcome(invite(host, other, [guest.id]))).toBe('403 forbidden');
  await ok(guest.sit(session));
  await ok(host.leave(session, 1));
  expect(await outcome(invite(host, session, [stranger.id]))).toBe('200');
});

test('inviting again changes nothing, and a retry gets its first reply', async () => {
  const opening = () => host.post('/v1/sessions', { tableId, shared: true, invited: [] }, keyed('open'));
  const session = await ok(opening());
  const inviting = () => invite(hostsBot(), session, [guest.external], keyed('invite'));
  const invited = await ok(inviting());
  for (const names of [[guest.id], [host.id], []])
    expect(await ok(invite(host, session, names))).toEqual(invited);
  expect(await ok(invite(host, session, [guest.id], keyed('again')))).toEqual(invited);

  await ok(host.sit(session));
  const betting = () => host.bet(session, {}, keyed('bet'));
  const bet = await ok(betting());
  // Keys are each player's own, so a stranger cannot ask for the owner's stored reply.
  expect(await outcome(stranger.bet(session, {}, keyed('bet')))).toBe('404 not-found');
  await ok(invite(host, session, [stranger.id]));
  await ok(world.operator.delete(`/v1/players/${guest.id}`));
  expect([await ok(opening()), await ok(inviting()), await ok(betting())]).toEqual([session, invited, bet]);
});

test('invitations that race each other and a move are all kept', async () => {
  const session = await open({ invited: [guest.id] });
  const more = await times(4, () => member());
  await Promise.all([...more.map(({ id }) => ok(invite(host, session, [id]))), ok(guest.sit(session))]);
  const { invited, seats, version } = await host.session(session);
  expect([invited.sort(), seats.length, version]).toEqual([idsOf([guest, ...more]).sort(), 2, 5]);
  for (const player of more) expect(idsOf(await player.all(LOBBY))).toEqual([session.id]);
});

test('seatsPerPlayer binds everyone, needs no invitations, and holds in a race', async () => {
  const session = await open({ seatsPerPlayer: 2 });
  expect(await stranger.session(session)).toMatchObject({ seatsPerPlayer: 2 });
  const outcomes = await times(8, (index) => outcome([host, stranger][index % 2].sit(session)));
  expect(outcomes.sort()).toEqual([...Array(3).fill('201'), ...Array(5).fill('409 too-many-seats')]);
  const holders = (await host.session(session)).seats.map(({ playerId }) => playerId);
  expect(holders.sort()).toEqual(idsOf([host, host, stranger, stranger]).sort());
  await ok(host.leave(session, 1));
  expect(await outcome(host.sit(session, 7))).toBe('201');
});

test('inviting leaves a turn, its deadline and the idle seats as they were', async () => {
  const session = await open({ invited: [] });
  const before = await untilHostDecides(session);
  const clocks = async () => {
    const text = `SELECT changed_at, due_at, state::jsonb - '{invited,version,shoe}'::text[] AS rest FROM sessions WHERE id = $1`;
    return (await world.sql(text, [session.id])).rows;
  };
  const stored = await clocks();
  await world.passTime(100);
  const after = await ok(invite(host, session, [guest.id]));
  expect(after).toEqual({ ...before, version: before.version + 1, invited: [guest.id] });
  expect(await clocks()).toEqual(stored);
  expect(await outcome(host.act(session, 'stand', { expectedVersion: before.version }))).toBe('200');
});

test('inviting does not keep an abandoned session open', async () => {
  const session = await open({ invited: [] });
  await world.passTime(900);
  await ok(invite(host, session, [guest.id]));
  await world.passTime(101);
  expect(await eventually(async () => (await guest.session(session)).closedBecause)).toBe('abandoned');
});
