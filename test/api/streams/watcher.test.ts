import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Watcher } from '../../../src/api/streams/watcher.js';
import { NO_FUNDS } from '../../../src/core/play/spending.js';

test('a client that stops reading is dropped, not buffered without end', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = connect(server.address().port, '127.0.0.1').pause();
  client.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n');
  const [, raw] = await once(server, 'request');
  const watcher = new Watcher({ role: 'staff', id: 'auditor' }, raw, { advice: false });

  let mostUnsent = 0;
  for (let version = 0; version < 5000 && !raw.destroyed; version++) {
    watcher.show(
      { version, shared: true, variant: 'classic', tableId: 'x'.repeat(20_000), shoe: {}, round: null },
      NO_FUNDS,
    );
    mostUnsent = Math.max(mostUnsent, raw.writableLength);
    await nextTurn();
  }
  expect(raw.destroyed).toBe(true);
  expect(mostUnsent).toBeLessThan(300_000);
  client.destroy();
  server.close();
});
