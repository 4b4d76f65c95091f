import type { INestApplicationContext } from '@nestjs/common';
import { BuiltInKeys } from '../api/access/built-in-keys.js';
import { GameService } from '../api/sessions/game.service.js';
import { createLog } from '../runtime/log.js';
import type { Settings } from '../runtime/settings.js';
import type { Database } from '../store/database/database.js';
import type { RecoveryServices } from '../store/maintenance/offline-work.js';
import { CommandRunner } from '../store/writes/command-runner.js';
import { createApp } from './create-app.js';

/** The services for a command of the CLI. The application is never started, so no timer runs and nothing listens. */
export function offlineApp(settings: Settings, database: Database): Promise<INestApplicationContext> {
  return createApp({
    settings: { ...settings, webUi: false },
    database,
    builtInKeys: new BuiltInKeys({ operator: undefined, auditor: undefined }),
    log: createLog('silent'),
  });
}

export async function recoveryServices(settings: Settings, database: Database): Promise<RecoveryServices> {
  const app = await offlineApp(settings, database);
  return {
    commands: app.get(CommandRunner),
    closeSession: (id) => app.get(GameService).finish(id, 'recovery'),
  };
}
