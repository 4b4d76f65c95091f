import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './database.js';

/** The code blocks under a heading of docs/database.md, so that tests run what readers are told to. */
export function documented(heading) {
  const sections = readFileSync(join(ROOT, 'docs/database.md'), 'utf8').split(/^#{2,} /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code);
}
