// Play through `Act-As` against play with tokens. The same players play each way, in alternating turns.
import { OPERATOR_KEY } from '../test/support/process.js';
import { drive, playingClient } from './clients.js';
import { Connection } from './connection.js';
import { cpuMs, median, postgresCpuMs, report } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const CLIENTS = 32;
const RUNS = Number(process.env.RUNS ?? 15);
const SECONDS = 2;
const WARM_UP_SECONDS = 4;
/** So high that it refuses nothing, but each request is counted as in production. */
const RATE_LIMIT_PER_SECOND = '100000';

const byId = ({ id }) => id;
const byExternalId = (_, index) => `external:member-${index}`;

await benchmark(async () => {
  const postgres = await startPostgres();
  const { env } = await postgres.newDatabase();
  const { url, child } = await startService({ ...env, RATE_LIMIT_PER_SECOND });
  const { key } = await new Connection(url).must(OPERATOR_KEY, 'POST', '/v1/keys', {
    name: 'Bot',
    scopes: ['play'],
  });
  const players = await Promise.all(
    Array.from({ length: CLIENTS }, (_, index) => playingClient(url, {}, undefined, `member-${index}`)),
  );

  const acting = (credential, nameOf, sessionId) =>
    players.map((player, index) => {
      const connection = new Connection(url, { 'act-as': nameOf(player, index) });
      const send = (_, method, path, body) =>
        connection.send(credential, method, sessionId ? path.replace(player.view.id, sessionId) : path, body);
      return { move: () => player.move({ send }) };
    });
  const WITH_TOKENS = 'With tokens';
  const sides = {
    [WITH_TOKENS]: players,
    'OPERATOR_KEY, by ids': acting(OPERATOR_KEY, byId),
    'A named key, by ids': acting(key, byId),
    'A named key, by external ids and current': acting(key, byExternalId, 'current'),
  };

  async function measure(clients) {
    const cpu = () => cpuMs(child.pid) + postgresCpuMs(postgres);
    const before = cpu();
    const run = await drive(clients, SECONDS);
    return { ...run, cpuMs: (cpu() - before) / run.requests };
  }

  const names = Object.keys(sides);
  for (const name of names) await drive(sides[name], WARM_UP_SECONDS);
  const turns = [];
  while (turns.length < RUNS) {
    const turn = {};
    // The tables grow, so no side may always come first.
    for (const name of turns.length % 2 ? names.toReversed() : names) turn[name] = await measure(sides[name]);
    turns.push(turn);
  }

  for (const name of names) {
    const typical = (read) => median(turns.map((turn) => read(turn[name], turn[WITH_TOKENS])));
    report(
      name,
      typical((run) => run.perSecond),
      'requests/s',
    );
    report(
      '  CPU for each request, Node and PostgreSQL',
      typical((run) => run.cpuMs),
      'ms',
    );
    if (name === WITH_TOKENS) continue;
    const ratio = typical((run, base) => run.perSecond / base.perSecond);
    report('  rate against play with tokens', ratio, '', { atLeast: 0.9 });
  }
});
