import { startProcess } from './process.js';
import { startProxy } from './proxy.js';

/** The built service behind a proxy that can misbehave, for one file. */
export function useProxiedService() {
  const world = { service: null, proxy: null };
  beforeAll(async () => {
    world.service = await startProcess();
    world.proxy = await startProxy(world.service.url);
  });
  afterAll(async () => {
    await world.proxy.stop();
    await world.service.stop();
  });
  return world;
}
