import { join } from 'node:path';
import { BlackjackClient, dataOf } from '../../src/client/index.js';
import { ROOT } from '../support/database.js';
import { launch } from '../support/process.js';
import { useService } from '../support/service.js';

const world = useService({ OPEN_SIGNUP: 'false' });

const runExample = (env) => launch([join(ROOT, 'docs/operator-example.mjs')], env).ended;

test('each run of the operator example limits, funds, launches and cashes out the same player', async () => {
  const auditor = new BlackjackClient({ baseUrl: world.url, token: world.auditor.token }).api;
  const operator = new BlackjackClient({ baseUrl: world.url, token: world.operator.token }).api;
  for (const runs of [1, 2]) {
    const { code, stdout, stderr } = await runExample({
      BASE_URL: world.url,
      OPERATOR_KEY: world.operator.token,
    });
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });

    const { data: players } = await dataOf(auditor.GET('/v1/players'));
    expect(players).toMatchObject([
      { externalId: 'example-account', sandbox: false, balance: 0, openStakes: 0 },
    ]);
    const { data: rounds } = await dataOf(auditor.GET('/v1/rounds'));
    expect(rounds.map(({ phase }) => phase)).toEqual(Array(runs).fill('settled'));
    expect(stdout.trim().split('\n')).toEqual([
      `Player ${players[0].id}`,
      'Limits {"maxStake":1000,"dailyLoss":5000}',
      'Deposited 10000, and the balance is 10000',
      'A bet of 2000 is refused: maxStake leaves 1000',
      'Bet 1000',
      `Cashed out ${10_000 + rounds[0].seats[0].net}, and the balance is 0`,
    ]);

    const { data: keys } = await dataOf(operator.GET('/v1/keys'));
    expect(keys.map(({ revokedAt }) => revokedAt)).toEqual(Array(runs).fill(expect.any(String)));
    const { data: log } = await dataOf(
      auditor.GET('/v1/operator-log', { params: { query: { action: 'transfer', actorId: keys[0].id } } }),
    );
    expect(log.map(({ details }) => details.type)).toEqual(['withdrawal', 'deposit']);
  }
  expect((await dataOf(auditor.GET('/v1/reports/reconciliation'))).ok).toBe(true);
});

test('the operator example says which setting it lacks', async () => {
  expect(await runExample({})).toMatchObject({ code: 2, stderr: expect.stringContaining('OPERATOR_KEY') });
});
