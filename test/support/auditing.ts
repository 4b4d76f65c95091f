import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { blackjack } from './command.js';
import { removeFolder, temporaryFolder } from './database.js';
import { AUDITOR_KEY } from './process.js';

/** Gives a function that makes an auditor with a state file of its own. Calling the auditor runs it. */
export function useAuditors() {
  const folder = temporaryFolder();
  let made = 0;
  afterAll(() => removeFolder(folder));
  return () => {
    const state = join(folder, `${++made}.audit`);
    const run = (url, ...flags) => blackjack(['audit', url, '--state', state, ...flags], { AUDITOR_KEY });
    return Object.assign(run, { state });
  };
}

/** Passes requests on to the service. `spoil` may answer instead, and then gives true. */
export async function throughRelay(url, spoil, use) {
  const relay = createServer(async (request, response) => {
    const reply = await fetch(url + request.url, {
      headers: { authorization: `Bearer ${AUDITOR_KEY}` },
    });
    const body = Buffer.from(await reply.arrayBuffer());
    response.statusCode = reply.status;
    if (!spoil(request.url, body, response)) response.end(body);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return use(`http://127.0.0.1:${relay.address().port}`).finally(() => relay.close());
}

export const passes = (text = '') => ({
  code: 0,
  stderr: '',
  stdout: expect.stringMatching(`${text}[^]*\nOK\n$`),
});

export const fails = (text) => ({ code: 1, stdout: expect.stringMatching(`FAULT .*${text}[^]*\nFAILED\n$`) });
