import { callersOf, eventually, ok, outcome } from '../support/api.js';
import { serve } from '../support/command.js';
import { cuttingRelay } from '../support/fault-drill.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { privatePostgres } from '../support/private-postgres.js';

describeOnOwnServer('a fault between the service and PostgreSQL', () => {
  let postgres, toDatabase, service, callers;

  beforeAll(async () => {
    postgres = await privatePostgres();
    toDatabase = await cuttingRelay(postgres.port, 'commit_changes');
    service = await serve({
      DATABASE_URL: `postgresql://postgres@127.0.0.1:${toDatabase.port}/postgres`,
      LOG_LEVEL: 'silent',
    });
    callers = callersOf(service.url);
  });

  afterAll(async () => {
    await service.stop();
    toDatabase.close();
    postgres.remove();
  });

  test('a command without a key is not retried when its commit goes unanswered', async () => {
    const player = await callers.livePlayer(0);
    toDatabase.toCut = 1;
    expect(await outcome(callers.operator.transfer(player, 'deposit', 100))).toBe('503 unavailable');
    expect(await player.balance()).toBe(100);
  });

  test('while the database is away, requests get 503 and readiness fails; then the service recovers', async () => {
    const player = await callers.signUp();
    const session = await player.deal(await player.open(), 'TS 9D QH 9C');
    postgres.crash();
    const requests = [
      player.act(session, 'stand'),
      callers.anyone.get('/v1/tables'),
      callers.anyone.get('/health/ready'),
      callers.auditor.get('/v1/ledger/export?format=csv'),
    ];
    for (const { body, headers } of await Promise.all(requests))
      expect([body.code, headers['retry-after']]).toEqual(['unavailable', '1']);
    await ok(callers.anyone.get('/health/live'));
    postgres.start();
    await eventually(async () => (await callers.anyone.get('/health/ready')).ok);
    expect((await ok(player.act(session, 'stand'))).balance).toBe(101_000);
  });
});
