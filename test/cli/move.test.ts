import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COPIED_TABLES } from '../../src/store/database/copy-rows.js';
import { callersOf, keyed, ok, times } from '../support/api.js';
import { blackjack, serve } from '../support/command.js';
import { embeddedDatabase, queryOnce, ROOT, serverDatabase } from '../support/database.js';
import { journalEnd } from '../support/journal.js';
import { refusal } from '../support/own-server.js';
import { recover } from '../support/recovering.js';
import { describeOnServer } from '../support/replicas.js';
import { enter, termsAt } from '../support/tournaments.js';

test('move knows every table', () => {
  const mapped = [...readFileSync(join(ROOT, 'prisma/schema.prisma'), 'utf8').matchAll(/@@map\("(\w+)"\)/g)];
  expect([...Object.keys(COPIED_TABLES), 'home', 'replicas'].sort()).toEqual(
    mapped.map(([, name]) => name).sort(),
  );
});

describeOnServer('moving to PostgreSQL', () => {
  let source, target, service;

  beforeEach(async () => (target = await serverDatabase()));
  afterEach(async () => {
    await service?.stop();
    await Promise.all([source?.drop(), target.drop()]);
  });

  test("everything arrives, a round under way included, the folder's own keys are named, and the source is intact but does not serve by mistake", async () => {
    source = embeddedDatabase();
    const move = () => blackjack(['move', '--to', target.url], source.env);
    const folderEnv = { ...source.env, SEED_KEY: '', SIGNING_KEY: '' };
    service = await serve(folderEnv);
    const { livePlayer, signUp, operator } = callersOf(service.url);
    // More entries than one page of the copy holds.
    await times(8, async () => {
      const live = await livePlayer(10_000_000, 'Zoë "Z" \\');
      const session = await live.open();
      for (let played = 0; played < 8; played++)
        await live.play(session, { bets: Array(7).fill({ amount: 100 }) });
    });
    const entrant = await livePlayer();
    const terms = termsAt(new Date().toISOString(), { prizePercents: [66.67, 33.33], invited: [entrant.id] });
    await entrant.play(await enter(entrant, await ok(operator.post('/v1/tournaments', terms))));
    await ok(operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    const euro = await ok(operator.post('/v1/players', { name: 'Eva', currency: 'EUR', brand: 'red' }));
    await ok(operator.transfer(euro, 'deposit', 500));
    const euroBooks = await operator.read('/v1/reports/reconciliation?currency=EUR');
    const player = await signUp();
    const deposit = await ok(operator.transfer(player, 'deposit', 50, keyed('before-the-move')));
    const dealt = await player.deal(await player.open(), 'TS 9D QH 9C');
    const everything = async (url) =>
      Object.fromEntries(
        await Promise.all(
          [
            'journal/export',
            'journal/checkpoint',
            'journal/key',
            'rounds/export',
            'ledger/export',
            'players',
            'sessions',
            'tables',
            'tournaments',
            'currencies',
            'operator-log',
          ].map(async (path) => [path, (await operator.at(url).get(`/v1/${path}`)).text]),
        ),
      );
    await journalEnd(operator);
    const before = await everything(service.url);
    expect((await move()).stderr).toContain('is locked');
    await service.stop();

    const moved = await move();
    expect(moved).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('live books reconcile alike'),
    });
    expect(moved.stdout).toContain(`EUR books reconcile alike on both sides: digest ${euroBooks.digest}`);
    expect(await refusal(folderEnv)).toMatch(/"blackjack move".*set DATABASE_URL/);
    expect((await recover(folderEnv, '--nothing-lost')).code).toBe(0);
    expect(await move()).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') });
    const named = [...moved.stdout.matchAll(/(\w+_KEY): the line in (.*), unless/g)];
    const keys = Object.fromEntries(named.map(([, name, file]) => [name, readFileSync(file, 'utf8')]));
    // Going back to the folder was logged there.
    const unlogged = Object.fromEntries(Object.entries(before).filter(([path]) => !/journal|log/.test(path)));
    for (const [env, kept] of [
      [{ ...target.env, ...keys }, before],
      [folderEnv, unlogged],
    ]) {
      service = await serve(env);
      expect(await everything(service.url)).toMatchObject(kept);
      expect(
        await ok(operator.at(service.url).transfer(player, 'deposit', 50, keyed('before-the-move'))),
      ).toEqual(deposit);
      expect((await ok(player.at(service.url).act(dealt, 'stand'))).balance).toBe(101_050);
      await service.stop();
    }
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
