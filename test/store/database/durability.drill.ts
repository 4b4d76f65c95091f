import { callersOf, eventually } from '../../support/api.js';
import { serve } from '../../support/command.js';
import { describeOnOwnServer } from '../../support/own-server.js';
import { privatePostgres } from '../../support/private-postgres.js';

describeOnOwnServer('a server that is set up for speed', () => {
  let postgres, service;

  beforeAll(async () => {
    // Left to itself, it would keep a commit in memory for ten seconds.
    postgres = await privatePostgres({ synchronous_commit: 'off', wal_writer_delay: '10s', fsync: 'off' });
    service = await serve({ DATABASE_URL: postgres.url, LOG_LEVEL: 'silent' });
  });

  afterAll(async () => {
    await service.stop();
    postgres.remove();
  });

  test('keeps an acknowledged deposit through a crash', async () => {
    const player = await callersOf(service.url).livePlayer(700);
    postgres.crash();
    postgres.start();
    await eventually(async () => (await player.get('/v1/players/me')).status !== 503);
    expect(await player.balance()).toBe(700);
  });

  test('is named at the start for its fsync, which no client can turn on', () => {
    expect(service.stdout + service.stderr).toContain('PostgreSQL has fsync off');
  });
});
