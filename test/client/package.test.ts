import { join } from 'node:path';
import { BlackjackClient, dataOf } from '../../src/client/index.js';
import { ROOT } from '../support/database.js';
import { launch } from '../support/process.js';
import { useService } from '../support/service.js';

const world = useService();

const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

test('importing the client loads none of the server, and nothing that only Node has', async () => {
  const logLoads = asModule(`
    import { writeSync } from 'node:fs';
    export function load(url, context, next) {
      writeSync(1, url + '\\n');
      return next(url, context);
    }`);
  const script = `
    import { register } from 'node:module';
    register(${JSON.stringify(logLoads)});
    await import('blackjack-service/client');`;
  const { code, stdout } = await launch(['--input-type=module', '--eval', script]).ended;

  const loaded = stdout.trim().split('\n');
  expect(code).toBe(0);
  expect(loaded[0]).toMatch(/dist\/client\/index\.js$/);
  expect(
    loaded.filter((url) => !/\/(dist\/client|node_modules\/(openapi-fetch|eventsource-parser))\//.test(url)),
  ).toEqual([]);
});

test('the example bots play their rounds at one table, and leave it', async () => {
  const { code, stdout, stderr } = await launch([join(ROOT, 'examples/bots.js'), world.url, '4', '0']).ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });

  const [, sessionId] = /#\/play\/(\S+)/.exec(stdout);
  const auditor = new BlackjackClient({ baseUrl: world.url, token: world.auditor.token });
  const { data: rounds } = await dataOf(auditor.api.GET('/v1/rounds', { params: { query: { sessionId } } }));
  expect(rounds.map(({ seats }) => seats.length)).toEqual([3, 3, 3, 3]);
  for (const seat of [1, 2, 3]) {
    const balance = rounds.reduce((total, { seats }) => total + seats[seat - 1].net, 100_000);
    expect(stdout).toContain(`Bot ${seat} leaves seat ${seat} with ${balance} chips`);
  }
  expect((await auditor.getSession(sessionId)).status).toBe('closed');
});
