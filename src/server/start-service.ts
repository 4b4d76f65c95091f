import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { BuiltInKeys } from '../api/access/built-in-keys.js';
import { ExposureService } from '../api/exposure/exposure.service.js';
import { createLog } from '../runtime/log.js';
import { requireServerKeys, serviceKeysOf } from '../runtime/secrets/service-keys.js';
import type { Settings } from '../runtime/settings.js';
import { SetupError } from '../runtime/setup-error.js';
import type { Database } from '../store/database/database.js';
import { encryptSecrets } from '../store/maintenance/encrypt-secrets.js';
import { openDatabase } from '../store/maintenance/open-database.js';
import { Presence } from '../store/maintenance/presence.js';
import { refusalToServe } from '../store/maintenance/refusals.js';
import { Standby } from '../store/standby/standby.js';
import { createApp } from './create-app.js';

/** With the log's last write, these keep a stop within the documented 15 seconds. */
const GRACE_MS = 13_000;
const STOP_DEADLINE_MS = 14_000;

export interface Service {
  url: string;
  database: Database;
  /** Resolves if the database is restored or recovered under the service, which must then stop. */
  evicted: Promise<SetupError>;
  /** Finishes the requests under way and releases everything, but abandons what has not ended by the deadline. */
  stop(): Promise<void>;
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  try {
    await app.listen(port, host);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new SetupError(`Port ${port} on ${host} is in use. Stop what is using it, or set another PORT.`);
    throw new SetupError(`Cannot listen on ${host} port ${port} (${message}). Check HOST and PORT.`);
  }
  const shownHost = host.includes(':') ? `[${host}]` : host;
  return `http://${shownHost}:${(app.getHttpServer().address() as AddressInfo).port}`;
}

async function drain(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  // A kept-alive connection becomes idle only when its request ends, and would then hold the server open.
  const closingIdle = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await app.close();
  clearInterval(closingIdle);
  clearTimeout(deadline);
}

export async function startService(settings: Settings, tell: (news: string) => void): Promise<Service> {
  if (settings.databaseUrl) requireServerKeys(settings);
  const database = await openDatabase(settings, tell);
  const log = createLog(settings.logLevel);
  let app: NestFastifyApplication | undefined;
  let presence: Presence | undefined;
  const release = async (): Promise<void> => {
    if (app) await drain(app);
    await presence?.leave();
    await database.close();
  };
  const stop = async (): Promise<void> => {
    const late = await Promise.race([release(), sleep(STOP_DEADLINE_MS, true, { ref: false })]);
    if (late) log.warn('stopped without waiting any longer for the database');
    await log.close();
  };
  try {
    const keys = serviceKeysOf(settings);
    presence = new Presence(database, keys, settings.waits.heartbeatMs, log);
    const state = await presence.join();
    if (state !== 'ready') throw refusalToServe(state, settings);
    const evicted = presence.lost.then((refusal) => refusalToServe(refusal, settings));
    const builtInKeys = new BuiltInKeys({ operator: keys.operatorKey, auditor: settings.auditorKey });
    await encryptSecrets(database, keys.seedKeys, tell);
    app = await createApp({ settings: { ...settings, ...keys }, database, builtInKeys, log });
    await app.init();
    await app.get(Standby).start(presence.id);
    await app.get(ExposureService).nameBeatableTables(tell);
    return { url: await listen(app, settings), database, evicted, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
