// Writes openapi.json from the built service's routes. No database is opened.
import { writeFileSync } from 'node:fs';
import pg from 'pg';
import { Settings } from '../dist/config/settings.js';
import { Database } from '../dist/database/database.js';
import { createLog } from '../dist/runtime/log.js';
import { StaffKeys } from '../dist/access/staff-keys.js';
import { createApp } from '../dist/server/create-app.js';
import { buildDocument } from '../dist/server/openapi.js';

const app = await createApp({
  settings: new Settings({ WEB_UI: 'false' }),
  database: new Database({ pool: new pg.Pool() }, 0),
  staffKeys: new StaffKeys({}),
  log: createLog('silent'),
});
writeFileSync(
  new URL('../openapi.json', import.meta.url),
  `${JSON.stringify(buildDocument(app), null, 2)}\n`,
);
