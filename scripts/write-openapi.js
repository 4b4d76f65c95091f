// Writes openapi.json from the built service's routes. No database is opened.
import { writeFileSync } from 'node:fs';
import pg from 'pg';
import { Settings } from '../dist/runtime/settings.js';
import { offlineApp } from '../dist/server/offline-app.js';
import { buildDocument } from '../dist/server/openapi.js';
import { Database } from '../dist/store/database/database.js';

const app = await offlineApp(new Settings({}), new Database({ pool: new pg.Pool(), schema: 'public' }, 0));
writeFileSync(
  new URL('../openapi.json', import.meta.url),
  `${JSON.stringify(buildDocument(app), null, 2)}\n`,
);
