// Installs the package outside the checkout, as a user would, and plays a round through its own client.
// Usage: node scripts/check-package.js [what to install]   (by default, a fresh tarball of this checkout)
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { removeFolder, ROOT, temporaryFolder } from '../test/support/database.js';
import { launch } from '../test/support/process.js';

const folder = temporaryFolder();
process.once('exit', () => removeFolder(folder));
const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8' });

function pack() {
  const name = npm(ROOT, 'pack', '--pack-destination', folder).trim().split('\n').at(-1);
  return join(folder, name);
}

writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
writeFileSync(join(folder, 'client.js'), "export * from 'blackjack-service/client';");
npm(folder, 'install', '--no-audit', '--no-fund', process.argv[2] ?? pack());

const settings = { PORT: '0', DATA_DIR: join(folder, 'data') };
const service = launch([join(folder, 'node_modules/.bin/blackjack'), 'serve'], settings);
try {
  const [, baseUrl] = await service.prints(/listening on (\S+)\n/);
  const { BlackjackClient } = await import(pathToFileURL(join(folder, 'client.js')));
  const client = new BlackjackClient({ baseUrl });
  await client.signUp('Newcomer');
  const twentyAgainstEighteen = { stackedCards: ['TS', '9D', 'QH', '9C'] };
  const dealt = await client.bet(await client.openSession(), [{ amount: 1000 }], twentyAgainstEighteen);
  assert.equal((await client.advice(dealt.id)).best, 'stand');
  assert.equal((await client.act(dealt, 'stand')).balance, 101_000);
  for (const path of ['/', '/docs', '/docs/swagger-ui-bundle.js', '/openapi.json'])
    assert.equal((await fetch(baseUrl + path)).status, 200, path);
  console.log('The installed package served its pages, and played and paid a round.');
} finally {
  await service.kill('SIGTERM');
}
