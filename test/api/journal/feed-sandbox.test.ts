import { ok } from '../../support/api.js';
import { journalEnd } from '../../support/journal.js';
import { useWebhooks } from '../../support/webhooks.js';

const { world, hook } = useWebhooks();

test.each([true, false])(
  'the feed, the export and deliveries tell chips with sandbox %s',
  async (sandbox) => {
    const { operator, auditor } = world;
    const from = await journalEnd(auditor);
    const { id } = await ok(operator.post('/v1/players', { name: 'Ann', sandbox }));
    const player = await operator.newToken({ id, url: world.url });
    await ok(operator.transfer(player, 'grant', 5000));
    const session = await player.open();
    await player.play(session);
    await ok(operator.delete(`/v1/sessions/${session.id}`));
    await operator.limit(player, { maxStake: 500 });
    await ok(operator.restrict(player, 'suspension'));
    await ok(operator.patch(`/v1/players/${id}`, { name: 'Anne' }));
    await operator.newKey(['read']);
    const receiver = await hook(undefined, { from, types: undefined });

    const entries = await auditor.lines(`/v1/journal/export?from=${from}`);
    const told = entries.map(({ type, data, sandbox }) => [data.action ?? `${type} entry`, sandbox]);
    expect([...new Set(told.map(String))].sort()).toEqual(
      [
        ['player-created', sandbox],
        ['token-replaced', null],
        ['transfer entry', sandbox],
        ['transfer', sandbox],
        ['round entry', sandbox],
        ['session-closed', sandbox],
        ['limits-changed', sandbox],
        ['restriction-added', sandbox],
        ['player-renamed', null],
        ['key-created', null],
        ['webhook-created', null],
      ]
        .map(String)
        .sort(),
    );
    expect(entries.at(-1).sandbox).toBeNull();
    expect((await auditor.read(`/v1/journal?from=${from}`)).data).toEqual(entries);
    expect(await receiver.has(entries.length)).toEqual(entries);
  },
);
