import { Api, eventually, keyed, ok, outcome } from '../../support/api.js';
import { dumpOf, foundIn } from '../../support/dump.js';
import { AUDITOR_KEY, OPERATOR_KEY } from '../../support/process.js';
import { describeOnServer, useReplicaProcesses } from '../../support/replicas.js';
import { watch } from '../../support/stream.js';

describeOnServer('staff keys, tokens and launch codes', () => {
  const world = useReplicaProcesses({ LOG_LEVEL: 'info' });

  test('are in no log, stored reply or dump', async () => {
    const { operator, anyone, auditor, url } = world;
    const { key } = await ok(
      operator.post('/v1/keys', { name: 'Back end', scopes: ['accounts', 'read'] }, keyed('key')),
    );
    const staff = world.on(1, new Api(url, key));
    const create = () => ok(staff.post('/v1/players', { name: 'Ann', sandbox: true }, keyed('ann')));
    const [first, again] = [await create(), await create()];
    const path = `/v1/players/${first.id}`;
    const further = await ok(staff.post(`${path}/tokens`, { keepOthers: true }, keyed('token')));
    const [used, unused] = [
      await ok(staff.post(`${path}/launches`, {}, keyed('launch'))),
      await staff.launch(first),
    ];
    const launched = await ok(anyone.post('/v1/tokens', { code: used.code }, keyed('redeem')));
    expect(await outcome(anyone.redeem(used.code))).toBe('401 unauthorized');
    expect(await outcome(anyone.post('/v1/tokens', { code: unused.code, typo: 1 }))).toBe(
      '400 invalid-request',
    );

    const player = new Api(url, launched.token, first.id);
    const session = await ok(player.post('/v1/sessions', {}, keyed('open')));
    await ok(player.bet(session, {}, keyed('bet')));
    for (const holder of [player, staff]) {
      const ticket = await ok(holder.post(`/v1/sessions/${session.id}/tickets`));
      (await watch(ticket.url)).close();
    }
    await ok(player.delete('/v1/players/me/tokens/current'));
    const { requestId } = (await player.get('/v1/players/me')).body;
    const output = () => world.replicas.map(({ stdout, stderr }) => stdout + stderr).join();
    await eventually(() => output().includes(requestId));

    const secrets = [key, used.code, unused.code, OPERATOR_KEY, AUDITOR_KEY]
      .concat([first, again, further, launched].map(({ token }) => token))
      .map((secret) => secret.slice(-20));
    const dump = await dumpOf(world.databaseUrl);
    expect(foundIn(dump, ['Back end', first.id])).toHaveLength(2);
    const lists = ['/v1/operator-log', '/v1/keys', `${path}/tokens`].map((list) => operator.all(list));
    const read = JSON.stringify(await Promise.all(lists)) + (await auditor.get('/metrics')).text;
    expect([dump, output(), read].map((text) => foundIn(text, secrets))).toEqual([[], [], []]);
  });
});
