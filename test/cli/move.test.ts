import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COPIED_TABLES, LOCAL_TABLES } from '../../src/store/database/copy-rows.js';
import { callersOf, keyed, ok, times } from '../support/api.js';
import { blackjack, serve } from '../support/command.js';
import { embeddedDatabase, queryOnce, ROOT, serverDatabase } from '../support/database.js';
import { journalEnd } from '../support/journal.js';
import { describeOnServer } from '../support/replicas.js';

test('move knows every table', () => {
  const mapped = [...readFileSync(join(ROOT, 'prisma/schema.prisma'), 'utf8').matchAll(/@@map\("(\w+)"\)/g)];
  expect([...Object.keys(COPIED_TABLES), ...LOCAL_TABLES].sort()).toEqual(
    mapped.map(([, name]) => name).sort(),
  );
});

describeOnServer('moving to PostgreSQL', () => {
  let source, target, service;

  beforeEach(async () => ([source, target] = [embeddedDatabase(), await serverDatabase()]));
  afterEach(async () => {
    await service?.stop();
    await Promise.all([source.drop(), target.drop()]);
  });

  test('everything arrives, a round under way included, and the source is intact', async () => {
    const move = () => blackjack(['move', '--to', target.url], source.env);
    service = await serve(source.env);
    const { livePlayer, signUp, operator } = callersOf(service.url);
    // More entries than one page of the copy holds.
    await times(8, async () => {
      const live = await livePlayer(10_000_000, 'Zoë "Z" \\');
      const session = await live.open();
      for (let played = 0; played < 8; played++)
        await live.play(session, { bets: Array(7).fill({ amount: 100 }) });
    });
    const player = await signUp();
    const deposit = await ok(operator.transfer(player, 'deposit', 50, keyed('before-the-move')));
    const dealt = await player.deal(await player.open(), 'TS 9D QH 9C');
    const everything = (url) =>
      Promise.all(
        [
          'journal/export',
          'journal/checkpoint',
          'rounds/export',
          'ledger/export',
          'players',
          'sessions',
          'tables',
          'operator-log',
        ].map(async (path) => (await operator.at(url).get(`/v1/${path}`)).text),
      );
    await journalEnd(operator);
    const before = await everything(service.url);
    expect((await move()).stderr).toContain('is locked');
    await service.stop();

    expect(await move()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('live books reconcile alike'),
    });
    expect(await move()).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') });
    for (const side of [target, source]) {
      service = await serve(side.env);
      expect(await everything(service.url)).toEqual(before);
      expect(
        await ok(operator.at(service.url).transfer(player, 'deposit', 50, keyed('before-the-move'))),
      ).toEqual(deposit);
      expect((await ok(player.at(service.url).act(dealt, 'stand'))).balance).toBe(101_050);
      await service.stop();
    }
  });

  test("the folder's own keys are named, and with them a round under way is finished", async () => {
    service = await serve({ ...source.env, SEED_KEY: '', SIGNING_KEY: '' });
    const { signUp, anyone } = callersOf(service.url);
    const [player, key] = [await signUp(), await anyone.read('/v1/journal/key')];
    const dealt = await player.deal(await player.open(), 'TS 9D QH 9C');
    await service.stop();

    const { stdout } = await blackjack(['move', '--to', target.url], source.env);
    const named = [...stdout.matchAll(/(\w+_KEY): the line in (.*), unless/g)];
    const keys = Object.fromEntries(named.map(([, name, file]) => [name, readFileSync(file, 'utf8')]));
    service = await serve({ ...target.env, ...keys });
    expect(await anyone.at(service.url).read('/v1/journal/key')).toEqual(key);
    expect((await ok(player.at(service.url).act(dealt, 'stand'))).balance).toBe(101_000);
  });

  test('a database from a newer release is refused', async () => {
    expect((await blackjack(['migrate'], target.env)).stdout).toContain('Applied migration');
    await queryOnce(
      target.url,
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('1', '', '9999_later', now())`,
    );
    expect(await blackjack(['migrate'], target.env)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^blackjack: .*newer release.*\n$/),
    });
  });
});
