// Writes openapi.json from the built service's routes. No database is opened.
import { writeFileSync } from 'node:fs';
import pg from 'pg';
import { Settings } from '../dist/config/settings.js';
import { Database } from '../dist/database/database.js';
import { offlineApp } from '../dist/server/offline-app.js';
import { buildDocument } from '../dist/server/openapi.js';

const app = await offlineApp(new Settings({}), new Database({ pool: new pg.Pool(), schema: 'public' }, 0));
writeFileSync(
  new URL('../openapi.json', import.meta.url),
  `${JSON.stringify(buildDocument(app), null, 2)}\n`,
);
