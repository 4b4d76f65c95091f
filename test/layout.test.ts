import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
// Prisma's own files import each other.
const GENERATED = join(ROOT, 'src/store/database/generated');

const sourcesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => join(ROOT, folder, name))
    .filter((file) => /\.tsx?$/.test(file) && !file.startsWith(GENERATED));

/** With its type imports, re-exports and `import()` calls. */
function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .flatMap(({ fileName }) => {
      const stem = join(dirname(file), fileName).replace(/\.(js|tsx?)$/, '');
      return [`${stem}.ts`, `${stem}.tsx`].filter(existsSync);
    });
}

function loopsIn(imports) {
  const [loops, done] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) return loops.push([...path.slice(path.indexOf(file)), file]);
    if (done.has(file)) return;
    for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return loops;
}

test('src has at most eight folders', () => {
  const folders = readdirSync(join(ROOT, 'src'), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(folders.length).toBeLessThanOrEqual(8);
});

test.each(['src', 'web/src'])('no file of %s imports itself through others, even for a type', (folder) => {
  const imports = new Map(sourcesIn(folder).map((file) => [file, importsOf(file)]));
  // Were no import resolved, there would be no loop to find.
  expect([...imports.values()].flat().length).toBeGreaterThan(imports.size);
  expect(loopsIn(imports).map((loop) => loop.map((file) => relative(ROOT, file)).join(' → '))).toEqual([]);
});
