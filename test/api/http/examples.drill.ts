import { freshKey, ok } from '../../support/api.js';
import { operations } from '../../support/contract.js';
import { useService } from '../../support/service.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: 'localhost' });

test('every example in the document works unchanged', async () => {
  const examples = operations.flatMap((operation) =>
    Object.entries(operation.requestBody?.content['application/json'].examples ?? {}).map(
      ([title, { value }]) => ({
        ...operation,
        title,
        value,
      }),
    ),
  );
  expect(examples.length).toBeGreaterThan(10);
  const made = {};
  // What others name comes first. A wallet that is owed something is beyond an example.
  const isNamed = ({ operationId }) => ['createCurrency', 'createWallet'].includes(operationId);
  const inOrder = [...examples.filter(isNamed), ...examples.filter((example) => !isNamed(example))];
  for (const { operationId, method, path, title, value, ...operation } of inOrder) {
    if (path.includes('{transactionId}')) continue;
    const player = await world.signUp();
    const session = await player.open(
      operationId === 'invitePlayers'
        ? { shared: true, invited: [] }
        : { shared: operationId === 'takeSeat' },
    );
    if (operationId === 'takeAction')
      await player.deal(session, value.action === 'decline-insurance' ? '2S AD 3H 8C' : '2S 9D 3H 8C');
    const caller =
      operation['x-roles'].includes('player') && !title.startsWith('Staff') ? player : world.operator;
    const ids = {
      players: player.id,
      sessions: session.id,
      tables: 'high-rollers',
      wallets: 'main',
      webhooks: made.createWebhook?.id,
    };
    const body = {
      ...value,
      // The example's address belongs to others, so nothing may be delivered to it.
      ...(value.url && { url: value.url.replace(/\w+\.example/, `localhost:${new URL(world.url).port}`) }),
      // Swagger UI carries these over.
      ...(operationId === 'redeemLaunch' && { code: made.createLaunch.code }),
      ...(operationId === 'invitePlayers' && { invited: [(await world.signUp()).id] }),
    };
    made[operationId] = await ok(
      caller.send(method, path.replace('{id}', ids[path.split('/')[2]]), body, freshKey()),
    );
  }
});
