import type { INestApplicationContext } from '@nestjs/common';
import { StaffKeys } from '../access/staff-keys.js';
import type { Settings } from '../config/settings.js';
import type { Database } from '../database/database.js';
import { createLog } from '../runtime/log.js';
import { createApp } from './create-app.js';

/** The services for a command of the CLI. The application is never started, so no timer runs and nothing listens. */
export function offlineApp(settings: Settings, database: Database): Promise<INestApplicationContext> {
  return createApp({
    settings: { ...settings, webUi: false },
    database,
    staffKeys: new StaffKeys({ operator: undefined, auditor: undefined }),
    log: createLog('silent'),
  });
}
