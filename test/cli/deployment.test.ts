import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS_HELP } from '../../src/runtime/settings.js';
import { ROOT } from '../support/database.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test("the package asks for the versions of Node that Prisma's client does", () => {
  const enginesOf = (path) => JSON.parse(read(path)).engines;
  expect(enginesOf('package.json')).toEqual(enginesOf('node_modules/@prisma/client/package.json'));
});

test('Compose passes on every setting that the image does not fix', () => {
  const settings = SETTINGS_HELP.match(/(?<=^ {2})[A-Z_]+/gm);
  const compose = read('docker-compose.yml');
  const left = settings.filter((name) => !compose.includes(`${name}: \${${name}:`));
  expect(left).toEqual(['HOST', 'DATA_DIR']);
});
