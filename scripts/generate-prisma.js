import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

// Generating needs no schema engine, yet Prisma downloads one unless it is pointed at some existing file.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };

process.exitCode =
  spawnSync(process.execPath, [prisma, 'generate', '--no-hints'], { env, stdio: 'inherit' }).status ?? 1;
