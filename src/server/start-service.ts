import type { AddressInfo } from 'node:net';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { storedOperatorKey } from '../config/operator-key.js';
import type { Settings } from '../config/settings.js';
import { SetupError } from '../config/setup-error.js';
import type { Database } from '../database/database.js';
import { openDatabase } from './open-database.js';
import { createLog } from '../runtime/log.js';
import { StaffKeys } from '../access/staff-keys.js';
import { createApp } from './create-app.js';

const GRACE_MS = 15_000;

export interface Service {
  url: string;
  database: Database;
  /** Finishes the requests under way, then releases everything. */
  stop(): Promise<void>;
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  await app.init();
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
  if (settings.databaseUrl && !settings.operatorKey) {
    throw new SetupError('OPERATOR_KEY is required with DATABASE_URL. Make one with: openssl rand -hex 32');
  }
  const database = await openDatabase(settings, tell);
  let app: NestFastifyApplication | undefined;
  const stop = async (): Promise<void> => {
    if (app) await drain(app);
    await database.close();
  };
  try {
    const operator = settings.operatorKey ?? storedOperatorKey(settings.dataDir);
    const staffKeys = new StaffKeys({ operator, auditor: settings.auditorKey });
    app = await createApp({ settings, database, staffKeys, log: createLog(settings.logLevel) });
    return { url: await listen(app, settings), database, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
