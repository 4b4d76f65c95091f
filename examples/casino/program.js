// What the two programs here, main.js and wallet-only.js, have in common.
import { join, resolve } from 'node:path';
import Fastify from 'fastify';

export const HOST = '127.0.0.1';
export const setting = (name) => process.env[name]?.trim() || undefined;
export const dataFolder = (name) => resolve(setting('DATA_DIR') ?? join(import.meta.dirname, 'data'), name);

export function portOr(usual) {
  const port = setting('PORT') ?? String(usual);
  if (!/^\d+$/.test(port) || Number(port) > 65_534) throw new Error('PORT must be a number from 0 to 65534.');
  return Number(port);
}

export const newServer = () => Fastify({ bodyLimit: 16_384, forceCloseConnections: true });

export function listen(server, port) {
  return server.listen({ host: HOST, port }).catch((error) => {
    throw new Error(`Cannot listen on port ${port} (${error.code}). Set another PORT.`, { cause: error });
  });
}

/**
 * Runs `start`, and waits for Ctrl-C or for its `stop`. What it hands to `atEnd` is then called, last first,
 * also if the start failed halfway.
 */
export async function runUntilStopped(start) {
  const endings = [];
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());
  const failure = await start({ atEnd: (ending) => endings.unshift(ending), stop }).then(
    () => stopped,
    (error) => error,
  );
  if (failure) console.error(failure.message);
  for (const ending of endings) await ending();
  process.exit(failure ? 1 : 0);
}
