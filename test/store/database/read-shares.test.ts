import http from 'node:http';
import { jest } from '@jest/globals';
import { ReadShares } from '../../../src/store/database/read-shares.js';
import { eventually, ok, outcome, times } from '../../support/api.js';
import { describeOnServer } from '../../support/replicas.js';
import { useService } from '../../support/service.js';

const world = useService();
const repeated = (count, item) => Array(count).fill(item);
const MARK = 'held-table';

afterEach(() => jest.restoreAllMocks());

/** Each statement that names the marked table keeps its connection, as a slow one would, until `release`. */
function holdMarkedReads() {
  const { pool } = world.database.connection;
  const query = pool.query.bind(pool);
  const turns = jest.spyOn(ReadShares.prototype, 'turnOf');
  const hold = {
    begun: 0,
    asked: (kind) => turns.mock.calls.filter(([party]) => party.kind === kind).length,
  };
  const released = new Promise((resolve) => (hold.release = resolve));
  // However slow this machine is, no read gives up waiting.
  jest.replaceProperty(pool.options, 'connectionTimeoutMillis', 60_000);
  jest.spyOn(pool, 'query').mockImplementation(async (config, values) => {
    if ((values ?? config.values)?.includes(MARK)) {
      hold.begun++;
      const client = await pool.connect();
      await released.finally(() => client.release());
    }
    return query(config, values);
  });
  return hold;
}

const LOBBY = `/v1/sessions?shared=true&tableId=${MARK}`;
const flood = (caller, count, path = LOBBY) => times(count, () => outcome(caller.get(path)));

test('a page that sends dozens of reads at once gets them all', async () => {
  const player = await world.signUp();
  await player.play(await player.open());
  const paths = ['sessions', 'rounds', 'tables', 'players/me', 'players/me/ledger', 'players/me/statistics'];
  const outcomes = await times(36, (index) => outcome(player.get(`/v1/${paths[index % paths.length]}`)));
  expect(outcomes).toEqual(repeated(36, '200'));
});

// The embedded database has one connection.
describeOnServer('of ten connections', () => {
  test.each([
    ['the lobby', LOBBY],
    ['rounds', `/v1/rounds?tableId=${MARK}`],
    ['the ledger', `/v1/players/me/ledger?reference=${MARK}`],
    ['a table', `/v1/tables/${MARK}`],
  ])("one caller's reads of %s hold two, and others read and play", async (_, path) => {
    const [greedy, bystander] = [await world.signUp(), await world.signUp()];
    const hold = holdMarkedReads();
    // One goes ahead, since Prisma makes one statement of look-ups by id that start together.
    const first = flood(greedy, 1, path);
    await eventually(() => hold.begun === 1);
    const flooding = Promise.all([first, flood(greedy, 29, path)]);
    await eventually(() => hold.asked('guest') >= 30 && hold.begun >= 2);
    await bystander.play(await bystander.open());
    await ok(bystander.get('/v1/rounds'));
    expect(hold.begun).toBe(2);
    hold.release();
    expect(new Set((await flooding).flat())).toEqual(
      new Set([path.includes('tables') ? '404 not-found' : '200']),
    );
  });

  test('all guests together hold three, and all reads five', async () => {
    const guests = await times(12, () => world.signUp());
    const [live, ...others] = await times(4, () => world.livePlayer());
    const hold = holdMarkedReads();
    const anonymous = () => flood(world.anyone, 1, `/v1/tables/${MARK}`);
    const floods = [anonymous()];
    await eventually(() => hold.begun === 1);
    floods.push(anonymous(), ...guests.map((guest) => flood(guest, 2)));
    await eventually(() => hold.asked('guest') >= 26);
    await Promise.all([ok(live.get('/v1/rounds')), ok(world.auditor.get('/v1/players'))]);
    expect(hold.begun).toBe(3);

    const before = hold.asked('live');
    floods.push(...others.map((other) => flood(other, 2)));
    await eventually(() => hold.asked('live') >= before + 6);
    await live.play(await live.open());
    expect(hold.begun).toBe(5);
    hold.release();
    await Promise.all(floods);
  });

  test('reads whose client has left are never sent to the database', async () => {
    const player = await world.signUp();
    const hold = holdMarkedReads();
    const headers = { authorization: `Bearer ${player.token}` };
    const requests = repeated(20).map(() =>
      http.get(world.url + LOBBY, { headers, agent: false }).on('error', () => {}),
    );
    await eventually(() => hold.asked('guest') >= 20);
    await Promise.all(
      requests.map((request) => new Promise((resolve) => request.destroy().on('close', resolve))),
    );
    await ok(world.auditor.get('/v1/players'));
    hold.release();
    // A caller's reads keep their order.
    await ok(player.get('/v1/sessions'));
    expect(hold.begun).toBe(2);
  });

  test('a caller with 200 reads waiting gets 429, and a read that waits too long 503', async () => {
    const [greedy, patient] = [await world.signUp(), await world.signUp()];
    const hold = holdMarkedReads();
    const floods = [flood(greedy, 202), flood(patient, 1)];
    await eventually(() => hold.asked('guest') >= 203);
    expect(await outcome(greedy.get(LOBBY))).toBe('429 rate-limited');
    world.database.connection.pool.options.connectionTimeoutMillis = 500;
    expect(await outcome(patient.get(LOBBY))).toBe('503 unavailable');
    world.database.connection.pool.options.connectionTimeoutMillis = 60_000;
    hold.release();
    expect((await Promise.all(floods)).flat()).toEqual(repeated(203, '200'));
  });
});
