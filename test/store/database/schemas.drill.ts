import { connectToServer } from '../../../src/store/database/server.js';
import { callersOf, ok, times } from '../../support/api.js';
import { blackjack, serve } from '../../support/command.js';
import { embeddedDatabase, queryOnce, serverDatabase } from '../../support/database.js';
import { describeOnOwnServer, refusal } from '../../support/own-server.js';
import { privatePostgres } from '../../support/private-postgres.js';
import { blackjack as blackjackProcess } from '../../support/process.js';

describeOnOwnServer('schemas', () => {
  let postgres, database, service;
  const sql = (text) => queryOnce(database.url, text);
  const asCasino = () => database.url.replace('postgres@', 'casino@');
  const schemasInUse = async () =>
    (await sql(`SELECT schemaname FROM pg_tables WHERE tablename = 'ledger'`)).map((row) => row.schemaname);

  async function playAndReconcile(url) {
    service = await serve({ DATABASE_URL: url });
    const { signUp, auditor, operator } = callersOf(service.url);
    const player = await signUp();
    const { id } = await operator.table({});
    const { balance, round } = await player.deal(await player.open({ tableId: id }), 'TS 9D QH 9C', 'stand');
    expect(balance).toBe(101_000);
    expect(await player.all('/v1/rounds')).toMatchObject([{ id: round.id }]);
    expect(await ok(auditor.get('/v1/reports/reconciliation?sandbox=true'))).toMatchObject({ ok: true });
    await service.stop();
  }

  beforeAll(async () => {
    postgres = await privatePostgres();
    await queryOnce(postgres.url, 'CREATE ROLE casino LOGIN');
  });
  beforeEach(async () => (database = await serverDatabase(postgres.url)));
  afterEach(() => service?.stop());
  afterAll(() => postgres.remove());

  test.each(['cards', 'Card Room'])('?schema=%s is created and played in', async (schema) => {
    await playAndReconcile(`${database.url}?schema=${encodeURIComponent(schema)}`);
    expect(await schemasInUse()).toEqual([schema]);
    expect(service.stdout).toContain(`schema ${schema},`);
  });

  test("a role's own schema is played in, and again after a restart", async () => {
    await sql('CREATE SCHEMA AUTHORIZATION casino');
    await playAndReconcile(asCasino());
    await playAndReconcile(asCasino());
    expect(await schemasInUse()).toEqual(['casino']);
  });

  test("another application's tables in public are left alone", async () => {
    await sql('CREATE TABLE _prisma_migrations (id text); CREATE TABLE players (id text)');
    await playAndReconcile(`${database.url}?schema=cards`);
    expect(await schemasInUse()).toEqual(['cards']);
    expect(await sql('SELECT * FROM public.players')).toEqual([]);
  });

  test('move fills the named schema, and its process ends', async () => {
    const source = embeddedDatabase();
    const moved = await blackjackProcess(['move', '--to', `${database.url}?schema=cards`], source.env);
    source.drop();
    expect(moved).toMatchObject({ code: 0, stderr: '' });
    expect(await schemasInUse()).toEqual(['cards']);
  });

  test.each([
    ['a missing schema', 'SELECT', '?schema=cards', 'cards'],
    ['an empty schema', 'CREATE SCHEMA cards', '?schema=cards', 'cards'],
    ["a role's own empty schema", 'CREATE SCHEMA AUTHORIZATION postgres', '', 'postgres'],
  ])('data in public is kept in use instead of %s, and the start says so', async (_, setUp, query, other) => {
    await blackjack(['migrate'], database.env);
    await sql(setUp);
    await playAndReconcile(database.url + query);
    expect(await schemasInUse()).toEqual(['public']);
    expect(service.stdout).toMatch(new RegExp(`Using schema public.* ${other} `));
  });

  test('replicas that start together create the schema once', async () => {
    const news = [];
    const connect = () => connectToServer(`${database.url}?schema=cards`, 1, (line) => news.push(line));
    const connections = await times(8, connect);
    await Promise.all(connections.map(({ close }) => close()));
    expect(connections.map(({ schema }) => schema)).toEqual(Array(8).fill('cards'));
    expect(news).toEqual(['Created schema cards.']);
  });

  test('a schema that the role may not create or use is refused in one line', async () => {
    const env = { DATABASE_URL: `${asCasino()}?schema=cards` };
    expect(await refusal(env)).toMatch(/schema cards .*permission denied/);
    await sql('CREATE SCHEMA cards');
    expect(await refusal(env)).toMatch(/USAGE on schema cards/);
  });
});
