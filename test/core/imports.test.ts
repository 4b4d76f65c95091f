import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/database.js';

const CORE = join(ROOT, 'src/core');

const importsOf = (file) =>
  [...readFileSync(join(CORE, file), 'utf8').matchAll(/(?:from |import\(?)\s*'(\.[^']+)\.js'/g)].map(
    ([, path]) => join(dirname(file), `${path}.ts`),
  );

test('no file of the core imports itself by way of others, even for types', () => {
  const cleared = new Set();
  const loopsFrom = (file, way) => {
    if (way.includes(file)) return [[...way.slice(way.indexOf(file)), file].join(' > ')];
    if (cleared.has(file)) return [];
    cleared.add(file);
    return importsOf(file).flatMap((next) => loopsFrom(next, [...way, file]));
  };
  const files = readdirSync(CORE, { recursive: true }).filter((name) => name.endsWith('.ts'));
  expect(importsOf('engine/replay.ts')).toContain('engine/round.ts');
  expect(files.flatMap((file) => loopsFrom(file, []))).toEqual([]);
});
