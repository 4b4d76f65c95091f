import { readFileSync } from 'node:fs';

/** Figures from outside the code under test; test/reference/README.md gives their sources. */
export function reference(name) {
  return JSON.parse(readFileSync(new URL(`../reference/${name}.json`, import.meta.url), 'utf8'));
}

export const allScenarios = () => [...reference('scenarios').scenarios, ...reference('variants').scenarios];

export const words = (text) => text.split(' ').filter(Boolean);

/** The first rounds of a session, as release 0.1.0 exported them. */
export function releasedRounds() {
  const text = readFileSync(new URL('../reference/format-1.ndjson', import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Unseen cards, ace first, that hold only these counts by value. */
export const only = (counts) => Array.from({ length: 10 }, (_, index) => counts[index + 1] ?? 0);
