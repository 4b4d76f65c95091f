// The journal on PostgreSQL: how soon an entry is in the feed, and what a proof costs.
import { queryOnce } from '../test/support/database.js';
import { AUDITOR_KEY } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { addHistory } from './filler.js';
import { median, percentile, report, timed } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const FEW_ROUNDS = 10_000;
const PROOFS = 300;
const WARM_UP_SECONDS = 10;
const SECONDS = 20;

const sizeOf = async ({ url }) => Number((await queryOnce(url, 'SELECT size FROM journal_head'))[0].size);

async function compareProofs(histories) {
  const sides = [];
  for (const { url, service } of histories) {
    const rounds = await queryOnce(url, `SELECT id FROM rounds ORDER BY random() LIMIT ${PROOFS}`);
    sides.push({ rounds, connection: new Connection(service.url), times: [] });
  }
  for (let turn = 0; turn < PROOFS; turn++) {
    for (const { rounds, connection, times } of sides) {
      const { result, seconds } = await timed(() =>
        connection.send(AUDITOR_KEY, 'GET', `/v1/rounds/${rounds[turn].id}/proof`),
      );
      if (result.status !== 200) throw new Error(result.text);
      times.push(seconds * 1000);
    }
  }
  const [few, many] = sides.map(({ times }) => median(times));
  report(`A proof among ${FEW_ROUNDS.toLocaleString('en')} rounds`, few, 'ms');
  report(`A proof among ${ROUNDS.toLocaleString('en')} rounds`, many, 'ms');
  report('  against the smaller', many / few, '', { atMost: 1.5 });
}

/** From a round's `at`, which is a little before its commit, until a follower has it. */
async function reportFeedDelay(history) {
  const clients = await playingClients(history.service.url);
  await drive(clients, WARM_UP_SECONDS);
  const connection = new Connection(history.service.url);
  const delays = [];
  let [from, playing] = [await sizeOf(history), true];
  const played = drive(clients, SECONDS).finally(() => (playing = false));
  for (let page; playing || page.data.length > 0; from = page.next) {
    page = await connection.must(AUDITOR_KEY, 'GET', `/v1/journal?from=${from}&limit=500&wait=1`);
    delays.push(...page.data.map(({ at }) => Date.now() - Date.parse(at)));
  }
  report('Play, with a follower of the feed', (await played).perSecond, 'requests/s');
  report('  until an entry is in the feed, p50', median(delays), 'ms');
  report('  p99', percentile(delays, 0.99), 'ms', { atMost: 2000 });
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const [few, many] = [await addHistory(postgres, FEW_ROUNDS), await addHistory(postgres, ROUNDS)];
  for (const history of [few, many]) history.service = await startService(history.env);
  await compareProofs([few, many]);
  await reportFeedDelay(many);
});
