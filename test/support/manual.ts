import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './database.js';

/** The code blocks under a heading of a page in docs/, so that tests run what readers are told to. */
export function documented(heading, page = 'database.md') {
  const sections = readFileSync(join(ROOT, 'docs', page), 'utf8').split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code);
}
