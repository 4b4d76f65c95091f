import { callersOf, outcome } from '../support/api.js';
import { blackjack, serve } from '../support/command.js';
import { BIN, queryOnce } from '../support/database.js';
import { launch } from '../support/process.js';
import { multiplyReleasedRounds, recorded, releasedServerDatabase, resend } from '../support/released.js';
import { describeOnServer } from '../support/replicas.js';
import { withoutJudgingTables } from '../support/skip-judging.js';

describeOnServer("the conversion of the release's data", () => {
  let database, service;
  const sql = (text, values) => queryOnce(database.url, text, values);

  beforeEach(async () => (database = await releasedServerDatabase()));
  afterEach(async () => {
    await service?.stop();
    await database.drop();
  });

  /** The release's statements find no function, or no column. */
  async function expectReleaseRefused() {
    for (const [statement, values, code] of [
      ['SELECT * FROM load_commands($1::json)', ['[]'], '42883'],
      ['SELECT * FROM commit_commands($1::jsonb, $2, $3)', ['{}', '', '100ms'], '42883'],
      ['SELECT close_books($1) AS closed', [null], '42883'],
      ['UPDATE players SET token_hash = $1', ['replaced'], '42703'],
      ['SELECT record FROM rounds', [], '42703'],
    ])
      await expect(sql(statement, values)).rejects.toMatchObject({ code });
  }

  test('goes on after kill -9 and loses nothing, while a replica of the release can do no harm', async () => {
    await multiplyReleasedRounds(database.url, 4000);
    const released = await sql(`
      SELECT id, record::json->>'hash' AS hash, json_array_length(record::json->'seats') AS seats
        FROM rounds WHERE settled_at IS NOT NULL ORDER BY id`);
    const keys = await sql('SELECT count(*) FROM idempotency_keys');

    const run = launch([BIN, 'migrate'], database.env);
    await run.prints(/Converted 1,000 of [\d,]+ rounds/);
    await run.kill();
    const { length: converted } = await sql('SELECT FROM rounds');
    expect([converted > 0, converted < released.length]).toEqual([true, true]);
    await expectReleaseRefused();

    // Two at once, as when replicas restart together.
    const reruns = await Promise.all([1, 2].map(() => blackjack(['migrate'], database.env)));
    expect(reruns).toMatchObject(Array(2).fill({ code: 0, stderr: '' }));
    expect(
      await sql(`
        SELECT id, encode(hash, 'hex') AS hash, count(*)::integer AS seats
          FROM rounds JOIN round_seats ON round_id = id WHERE verbatim IS NULL GROUP BY id ORDER BY id`),
    ).toEqual(released);
    expect(await sql('SELECT count(*) FROM idempotency_keys')).toEqual(keys);
    expect(await sql(`SELECT FROM pg_tables WHERE tablename ~ '^(released_|conversion)'`)).toEqual([]);
    await expectReleaseRefused();
  });

  test('leaves no name in a session whose round is damaged, and does not open it without that round', async () => {
    const id = recorded.openSessions.bettingWindow;
    const stateOf = async () => (await sql('SELECT state FROM sessions WHERE id = $1', [id]))[0].state;
    await sql(`UPDATE rounds SET record = '{' WHERE session_id = $1 AND settled_at IS NULL`, [id]);
    expect(await stateOf()).toContain('"name"');

    service = await withoutJudgingTables(() => serve({ ...database.env, LOG_LEVEL: 'silent' }));
    expect(await stateOf()).not.toContain('"name"');
    expect(await outcome(callersOf(service.url).auditor.get(`/v1/sessions/${id}`))).toBe(
      '500 internal-error',
    );
  });

  test('keeps damaged rows as they were found, and they harm no other', async () => {
    const [unreadable, altered, illTyped] = await sql(`
      SELECT id, record FROM rounds WHERE settled_at IS NOT NULL AND NOT sandbox
         AND id NOT IN (SELECT round_id FROM sessions WHERE round_id IS NOT NULL) ORDER BY id LIMIT 3`);
    unreadable.record = unreadable.record.slice(0, 100);
    altered.record = altered.record.replace(/"net":(-?\d+)/, (_, net) => `"net":${Number(net) + 10}`);
    illTyped.record = illTyped.record.replace(/"firstCard":\d+/, '"firstCard":"many"');
    const rounds = [unreadable, altered, illTyped];
    const session = { id: recorded.openSessions.split };
    const bet = recorded.replies.findLast(({ path, status }) => path.endsWith('/bets') && status === 201);
    const [{ id: underWay, record }] = await sql(
      'SELECT id, record FROM rounds WHERE session_id = $1 AND settled_at IS NULL',
      [session.id],
    );
    await sql(`BEGIN; SET LOCAL session_replication_role = replica;
      ${rounds.map(({ id, record }) => `UPDATE rounds SET record = '${record}' WHERE id = '${id}';`).join('')}
      UPDATE sessions SET state = 'damaged' WHERE id = '${session.id}';
      UPDATE idempotency_keys SET draft = 'damaged' WHERE key = '${bet.key}'; COMMIT`);
    const entries = await sql('SELECT count(*) FROM ledger');

    service = await withoutJudgingTables(() => serve({ ...database.env, LOG_LEVEL: 'silent' }));
    const { auditor } = callersOf(service.url);
    const kept = await sql(
      'SELECT id, verbatim AS record FROM rounds WHERE verbatim IS NOT NULL ORDER BY id',
    );
    expect(kept).toEqual([...rounds, { id: underWay, record }]);
    expect(await sql('SELECT state FROM sessions WHERE id = $1', [session.id])).toEqual([
      { state: 'damaged' },
    ]);

    const { faults } = await auditor.read('/v1/reports/reconciliation');
    expect(faults.map(({ roundId }) => roundId).sort()).toEqual(rounds.map(({ id }) => id));
    expect(await outcome(auditor.get(`/v1/sessions/${session.id}`))).toBe('500 internal-error');
    expect((await auditor.session({ id: recorded.openSessions.insurance })).round.phase).toBe('insurance');
    // The key has lost its reply, but must not bet again.
    expect((await resend(service.url, bet)).status).toBe(500);
    expect(await sql('SELECT count(*) FROM ledger')).toEqual(entries);
  });
});
