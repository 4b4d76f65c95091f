import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { Gate } from '../api/access/gate.js';
import { chargeReads } from '../api/access/readers.js';
import { ProblemFilter } from '../api/http/problem-reply.js';
import { Metrics } from '../runtime/metrics.js';
import { packagePath } from '../runtime/package-files.js';
import { AppModule, type Foundation } from './app.module.js';
import { createAdapter, guardRoutes, observeRequests } from './fastify-adapter.js';
import { serveDocs } from './openapi.js';

/** The application, wired but not started: nothing has touched the database yet. */
export async function createApp(foundation: Foundation): Promise<NestFastifyApplication> {
  const { settings, log } = foundation;
  const adapter = createAdapter(settings, log);
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.on(foundation), adapter, options);

  const fastify = adapter.getInstance<FastifyInstance>();
  guardRoutes(fastify, app.get(Gate), settings);
  chargeReads(fastify);
  observeRequests(fastify, app.get(Metrics), log);
  app.useGlobalFilters(new ProblemFilter(log));
  serveDocs(app);
  if (settings.webUi) app.useStaticAssets({ root: packagePath('dist/web'), wildcard: false });
  return app;
}
