import { connect } from 'node:net';
import { Settings } from '../../src/runtime/settings.js';
import { createAdapter, guardRoutes } from '../../src/server/fastify-adapter.js';

test('a request keeps its address when stray bytes after it close the connection', async () => {
  const settings = new Settings({});
  const fastify = createAdapter(settings, console).getInstance();
  const address = new Promise((resolve) =>
    guardRoutes(fastify, { admit: async ({ ip }) => resolve(ip) }, settings),
  );
  fastify.get('/', { config: { access: {} } }, () => '');
  await fastify.listen({ host: '127.0.0.1', port: 0 });
  try {
    connect(fastify.server.address().port, '127.0.0.1')
      .on('error', () => {})
      .resume()
      .write('GET / HTTP/1.1\r\nHost: x\r\n\r\nstray\r\n\r\n');
    expect(await address).toBe('127.0.0.1');
  } finally {
    await fastify.close();
  }
});
