import { readFileSync } from 'node:fs';

/** Figures from outside the code under test; test/reference/README.md gives their sources. */
export function reference(name) {
  return JSON.parse(readFileSync(new URL(`../reference/${name}.json`, import.meta.url), 'utf8'));
}

export const words = (text) => text.split(' ').filter(Boolean);
