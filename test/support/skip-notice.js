import { CHROMIUM } from './chromium.js';
import { HAS_GO } from './go.js';

const NO_SERVER = `SKIPPED: the tests that need a PostgreSQL server (races, replicas, faults, move). The rest ran on the embedded database.
To run them all: TEST_DATABASE_URL=postgresql://postgres@localhost/postgres npm test`;

const NO_BROWSER = `SKIPPED: the browser tests, since no Chromium or Chrome is on PATH.
To run them: install one, or CHROMIUM_PATH=/path/to/chrome npm test`;

const NO_GO = `SKIPPED: the check of the signed tree by Go's own code.
To run it: install Debian's golang-go and golang-golang-x-mod-dev`;

export default function sayWhatWasSkipped() {
  const notices = [
    !process.env.TEST_DATABASE_URL && NO_SERVER,
    !CHROMIUM && NO_BROWSER,
    !HAS_GO && NO_GO,
  ].filter(Boolean);
  const rule = '!'.repeat(100);
  if (notices.length > 0) console.warn(`\n${rule}\n${notices.join('\n\n')}\n${rule}\n`);
}
