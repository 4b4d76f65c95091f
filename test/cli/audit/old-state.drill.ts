import { copyFileSync } from 'node:fs';
import { Api, callersOf } from '../../support/api.js';
import { fails, passes, useAuditors } from '../../support/auditing.js';
import { SERVER_URL } from '../../support/database.js';
import { release } from '../../support/released.js';
import { serveHere } from '../../support/service.js';
import { withoutJudgingTables } from '../../support/skip-judging.js';

const released = release('0.2.0');
const newAuditor = useAuditors();
let database, service;

beforeAll(async () => {
  database = await (SERVER_URL ? released.serverDatabase() : released.embeddedDatabase());
  service = await withoutJudgingTables(() => serveHere(database.env));
});

afterAll(async () => {
  await service?.stop();
  await database?.drop();
  service = undefined;
});

const tamper = (text) =>
  service.database.connection.pool.query(
    `BEGIN; SET LOCAL session_replication_role = replica; ${text}; COMMIT`,
  );

function auditorOfTheRelease() {
  const audit = newAuditor();
  copyFileSync(released.path('auditor.state'), audit.state);
  return audit;
}

test('a state file of 0.2.0 catches each cheat, in its first run and in a later one', async () => {
  const { size } = released.json('auditor.state').state.progress.journal;
  const [atOnce, later] = [auditorOfTheRelease(), auditorOfTheRelease()];
  expect(await later(service.url)).toMatchObject(passes(`Read again: all ${size} old entries`));

  const { auditor } = callersOf(service.url);
  const removed = (await auditor.read('/v1/journal?limit=100')).data.find(
    ({ type }) => type === 'round',
  ).data;
  const [open] = (await auditor.read('/v1/rounds?settled=false')).data;
  const { playerId } = open.seats[0];
  const { id, token } = released.recorded.callers.ann;
  const ann = new Api(service.url, token, id);
  await tamper(`UPDATE accounts SET chips = 'sandbox' WHERE id = '${id}'`);
  const { round: stacked } = await ann.deal(await ann.open(), 'TS 9D KH 9C', 'stand');
  // The release's own history has this player's self-exclusion.
  const excluded = new Api(
    service.url,
    released.recorded.callers.rex.token,
    released.recorded.callers.rex.id,
  );
  await tamper(`UPDATE players SET standing = NULL WHERE id = '${excluded.id}'`);
  const { round: forbidden } = await excluded.play(await excluded.open(), { bets: [{ amount: 100 }] });
  await tamper(`
    DELETE FROM rounds WHERE id = '${removed.id}';
    UPDATE accounts SET chips = 'live', balance = balance + 1 WHERE id = '${id}';
    WITH p AS (UPDATE accounts SET balance = balance + 50, last_sequence = last_sequence + 1 WHERE id = '${playerId}' RETURNING *)
    INSERT INTO ledger SELECT id, last_sequence, 'deposit', 50, balance, '${open.id}', NULL, service_time() FROM p`);

  for (const audit of [atOnce, later]) {
    const run = await audit(service.url);
    for (const message of [
      `${removed.hash} has been removed`,
      `round ${stacked.id} is sandbox, but its player ${id} was created live`,
      `round ${open.id} is under way.*deposit 50`,
      `player ${id} has a balance of`,
      `round ${forbidden.id} breaks the rule self-exclusion`,
    ])
      expect(run).toMatchObject(fails(message));
  }
});
