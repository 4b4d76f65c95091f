import { once } from 'node:events';
import { get } from 'node:http';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { AUDITOR_KEY } from '../test/support/process.js';
import { urlAt } from '../test/support/standby.js';
import { drive, playingClients } from './clients.js';
import { peakMb, report, timed } from './measure.js';
import { startService, startStandby } from './stage.js';

const nowhere = () => new Writable({ write: (_chunk, _encoding, done) => done() });

export async function download(url, destination = nowhere()) {
  const [response] = await once(
    get(url, { headers: { authorization: `Bearer ${AUDITOR_KEY}` }, agent: false }),
    'response',
  );
  if (response.statusCode !== 200) throw new Error(`${url} gave ${response.statusCode}`);
  await pipeline(response, destination);
}

export async function exportFrom({ env, rounds }) {
  const service = await startService(env);
  const { seconds } = await timed(() => download(`${service.url}/v1/rounds/export`));
  const peak = peakMb(service.child.pid);
  await service.kill('SIGTERM');
  return { perSecond: rounds / seconds, peak };
}

const EXPORTS = [
  ['an export', '/v1/rounds/export'],
  ['an export that matches nothing', '/v1/rounds/export?sandbox=true'],
];

/** A request that fails fails the benchmark. Play alone is measured before and after, since a machine's speed drifts. */
export async function reportPlayDuringExports(url, clients, where = '') {
  for (const [name, path] of EXPORTS) {
    const before = await drive(clients, 15);
    const exporting = timed(() => download(url + path));
    const during = await drive(clients, Infinity, exporting);
    const after = await drive(clients, 15);
    report(`Play during ${name}${where}`, during.perSecond, 'requests/s');
    report('  against play alone', (2 * during.perSecond) / (before.perSecond + after.perSecond));
    report('  p99', during.p99, 'ms');
    report('  slowest', during.slowest, 'ms');
    report('  the export then takes', (await exporting).seconds, 's');
  }
}

/** The standby shares the machine, so it takes from play some of the CPU that the primary is spared. */
export async function reportPlayBesideStandby(postgres, { env, url }) {
  const standby = await startStandby(postgres);
  const service = await startService({ ...env, DATABASE_READ_URL: urlAt(url, standby) });
  const clients = await playingClients(service.url);
  await drive(clients, 15);
  await reportPlayDuringExports(service.url, clients, ', from a standby');
  const headers = { authorization: `Bearer ${AUDITOR_KEY}` };
  const metrics = await (await fetch(`${service.url}/metrics`, { headers })).text();
  const [there, here] = ['standby', 'primary'].map((source) =>
    Number(new RegExp(`history_queries_total{source="${source}"} (\\d+)`).exec(metrics)[1]),
  );
  report("The standby's share of those exports' queries", there / (there + here), '', { atLeast: 0.95 });
}
