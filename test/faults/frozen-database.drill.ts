import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { callersOf, outcome, times } from '../support/api.js';
import { queryOnce } from '../support/database.js';
import { privatePostgres } from '../support/private-postgres.js';
import { serve } from '../support/process.js';
import { describeOnServer } from '../support/replicas.js';

describeOnServer('with PostgreSQL frozen', () => {
  let postgres, service;
  let frozen = [];

  beforeAll(async () => {
    postgres = await privatePostgres();
    service = await serve({ DATABASE_URL: postgres.url });
  });
  afterAll(async () => {
    await service?.kill();
    for (const { pid } of frozen) process.kill(pid, 'SIGCONT');
    postgres?.remove();
  });

  test('SIGTERM ends the service within 15 seconds, even if a slow client sends its bet at the last moment', async () => {
    const { signUp, operator } = callersOf(service.url);
    const player = await signUp();
    const session = await player.open();
    const slow = http.request(`${service.url}/v1/sessions/${(await player.open()).id}/bets`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${player.token}`,
        'content-type': 'application/json',
        expect: '100-continue',
      },
    });
    await once(
      slow.on('error', () => {}),
      'continue',
    );
    // Leaves idle connections in the pool, whose goodbyes will go unanswered.
    await times(30, () => operator.read('/v1/players'));
    frozen = await queryOnce(
      postgres.url,
      `SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()
       UNION SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)::int`,
    );
    for (const { pid } of frozen) process.kill(pid, 'SIGSTOP');

    const bet = outcome(player.bet(session));
    await sleep(500);
    setTimeout(() => slow.end('{"bets":[{"amount":100}]}'), 12_500);
    const patience = sleep(15_000, 'still running', { ref: false });
    expect(await Promise.race([service.kill('SIGTERM'), patience])).toMatchObject({ code: 0 });
    expect(await bet).toBe('503 unavailable');
  });
});
