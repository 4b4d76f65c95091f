import { once } from 'node:events';
import { connect } from 'node:net';
import { jest } from '@jest/globals';
import { Books } from '../../../src/store/writes/books.js';
import { eventually, outcome, times } from '../../support/api.js';
import { metric } from '../../support/metrics.js';
import { useService } from '../../support/service.js';
import { watchAs } from '../../support/stream.js';

const world = useService();
const EXPORT = '/v1/rounds/export';
const openStreams = () => metric(world.auditor, 'open_streams');
const repeated = (count, item) => Array(count).fill(item);

afterEach(() => jest.restoreAllMocks());

/** Keeps each export in its slot, where it waits for the books to close, until `release`. */
function holdExports() {
  const { close } = Books.prototype;
  const hold = { count: 0 };
  const released = new Promise((resolve) => (hold.release = resolve));
  jest.spyOn(Books.prototype, 'close').mockImplementation(async function (...args) {
    hold.count++;
    await released;
    return close.apply(this, args);
  });
  return hold;
}

/** The outcomes of exports that are all open at once. They are started in the callers' order. */
async function exportTogether(callers) {
  jest.restoreAllMocks();
  const hold = holdExports();
  const outcomes = [];
  for (const caller of callers) {
    const heldBefore = hold.count;
    let refused = false;
    outcomes.push(outcome(caller.get(EXPORT)).finally(() => (refused = true)));
    await eventually(() => refused || hold.count > heldBefore);
  }
  hold.release();
  return Promise.all(outcomes);
}

function pipeline({ token }, paths) {
  const { hostname, port } = new URL(world.url);
  const socket = connect(Number(port), hostname);
  const requestFor = (path) => `GET ${path} HTTP/1.1\r\nhost: test\r\nauthorization: Bearer ${token}\r\n\r\n`;
  socket.write(paths.map(requestFor).join(''));
  return socket;
}

test('exports and streams pipelined behind a stream keep no slot when their socket closes', async () => {
  const player = await world.signUp();
  const session = await player.open();
  const events = `/v1/sessions/${session.id}/events`;
  const socket = pipeline(player, [events, ...repeated(4, EXPORT), ...repeated(19, events)]);
  await once(socket, 'data');
  expect(await openStreams()).toBeGreaterThan(0);
  socket.destroy();

  await eventually(async () => (await openStreams()) === 0);
  expect(await exportTogether(repeated(5, player))).toEqual([...repeated(4, '200'), '429 rate-limited']);
  const streams = await times(20, () => watchAs(player, session));
  streams.forEach((stream) => stream.close());
  expect(streams.map(({ status }) => status)).toEqual(repeated(20, 200));
});

test('nor does an export that had begun, or those behind it', async () => {
  const player = await world.signUp();
  const hold = holdExports();
  const socket = pipeline(player, repeated(4, EXPORT));
  await eventually(() => hold.count > 0);
  await once(socket.destroy(), 'close');
  await player.balance();
  hold.release();
  expect(await exportTogether(repeated(4, player))).toEqual(repeated(4, '200'));
});

test('pipelined exports on a socket that stays open are all answered', async () => {
  const socket = pipeline(await world.signUp(), repeated(6, `${EXPORT}?to=2001-01-01`));
  let text = '';
  socket.on('data', (chunk) => (text += chunk));
  const statuses = () => text.match(/(?<=HTTP\/1\.1 )\d+/g) ?? [];
  await eventually(() => statuses().length === 6);
  socket.destroy();
  expect(statuses()).toEqual(repeated(6, '200'));
});

test('sandbox players cannot take the export slots of live players and staff', async () => {
  const crowd = (await times(9, () => world.signUp())).flatMap((player) => repeated(4, player));
  const outcomes = await exportTogether([...crowd, await world.livePlayer(), world.auditor, world.operator]);
  expect(outcomes.slice(-4)).toEqual(['503 unavailable', '200', '200', '200']);
});
