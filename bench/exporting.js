import { once } from 'node:events';
import { get } from 'node:http';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { AUDITOR_KEY } from '../test/support/process.js';
import { drive } from './clients.js';
import { report, timed } from './measure.js';

const nowhere = () => new Writable({ write: (_chunk, _encoding, done) => done() });

export async function download(url, destination = nowhere()) {
  const [response] = await once(
    get(url, { headers: { authorization: `Bearer ${AUDITOR_KEY}` }, agent: false }),
    'response',
  );
  if (response.statusCode !== 200) throw new Error(`${url} gave ${response.statusCode}`);
  await pipeline(response, destination);
}

/** A request that fails during the export fails the benchmark. */
export async function reportPlayDuringExport(url, clients) {
  const alone = await drive(clients, 8);
  const exporting = timed(() => download(`${url}/v1/rounds/export`));
  const during = await drive(clients, Infinity, exporting);
  report('Play during an export', during.perSecond, 'requests/s');
  report('  against play alone', during.perSecond / alone.perSecond);
  report('  p99', during.p99, 'ms');
  report('  the export then takes', (await exporting).seconds, 's');
}
