import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// The headless shell opens a tab for a third of the CPU.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);

/** Undefined if there is none. A wrong CHROMIUM_PATH is kept, so that it fails the tests instead of skipping them. */
export const CHROMIUM =
  process.env.CHROMIUM_PATH ||
  NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
