import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from './support/database.js';

const MAX_WORDS = 24_400;

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
// npm packs the README whatever `files` says.
const PACKED = ['README.md', ...JSON.parse(read('package.json')).files];

const withoutCode = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');

/** Its relative links and images, as `[file, anchor]`. */
function linksOf(page) {
  return [...withoutCode(page).matchAll(/(?:\]\(|(?:src|href)=")(?!\w+:)([^)"#]*)(?:#([^)"]*))?/g)].map(
    ([, path, anchor]) => [path ? posix.join(posix.dirname(page), path) : page, anchor],
  );
}

/** As GitHub and npm make them from headings. */
function anchorsOf(page) {
  return [...withoutCode(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function works([file, anchor]) {
  const isPacked = PACKED.some((entry) => file === entry || file.startsWith(`${entry}/`));
  return isPacked && existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
}

test('every link leads to a file and a heading that the package has', () => {
  const broken = ['README.md', 'CHANGELOG.md', ...PAGES].flatMap((page) =>
    linksOf(page)
      .filter((link) => !works(link))
      .map((link) => `${page}: ${link.filter(Boolean).join('#')}`),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(([file]) => file);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

test(`the manual has at most ${MAX_WORDS} words`, () => {
  expect(PAGES.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThanOrEqual(MAX_WORDS);
});
