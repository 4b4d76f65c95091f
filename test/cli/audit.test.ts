import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { verifierKeyText } from '../../src/core/audit/checkpoint.js';
import { SigningKey } from '../../src/runtime/secrets/signing-key.js';
import { ok } from '../support/api.js';
import { fails, passes, throughRelay, useAuditors } from '../support/auditing.js';
import { blackjack } from '../support/command.js';
import { AUDITOR_KEY } from '../support/process.js';
import { useService } from '../support/service.js';

const world = useService();
const newAuditor = useAuditors();

// Its shoe lasts for many rounds, so their seed stays secret.
const openLasVegas = () => ok(world.operator.patch('/v1/tables/las-vegas', { live: true }));

test('an empty service passes, and its key is pinned', async () => {
  const { verifierKey } = await world.auditor.read('/v1/journal/key');
  const run = await newAuditor()(`${world.url}/v1/`);
  expect(run).toMatchObject(passes('0 rounds'));
  expect(run.stdout).toContain(`Pinned the verifier key ${verifierKey}`);
});

test('each run reads only what is new, and follows rounds and shoes that span runs', async () => {
  const audit = newAuditor();
  await openLasVegas();
  const [player, tester] = [await world.livePlayer(), await world.signUp()];
  const lasting = await player.open({ tableId: 'las-vegas' });
  for (let played = 0; played < 3; played++) await player.play(lasting);
  const underWay = await tester.deal(await tester.open(), '5S 6D 6H 9C');
  expect(await audit(world.url)).toMatchObject(passes('3 rounds, 2 transfers[^]*3 still waiting'));
  expect(await audit(world.url)).toMatchObject(
    passes('New entries: 0 [^]*3 still waiting[^]*ledger entries: 0'),
  );

  await ok(tester.act(underWay, 'double'));
  await player.play(lasting);
  await ok(player.delete(`/v1/sessions/${lasting.id}`));
  expect(await audit(world.url)).toMatchObject(
    passes('2 rounds, 0 transfers[^]*3 verified since, 0 still waiting'),
  );
});

test('a pending round is verified when its session closes with no further round', async () => {
  const audit = newAuditor();
  const player = await world.livePlayer();
  await openLasVegas();
  const session = await player.play(await player.open({ tableId: 'las-vegas' }));
  await audit(world.url);
  await ok(player.delete(`/v1/sessions/${session.id}`));
  expect(await audit(world.url)).toMatchObject(passes('0 rounds[^]*1 verified since, 0 still waiting'));
  expect(readFileSync(audit.state, 'utf8')).not.toContain(session.id);
});

test('every honest way to get chips passes, and so does a shared round at each step', async () => {
  const audit = newAuditor();
  const [host, guest] = [await world.signUp(), await world.signUp()];
  await ok(world.operator.post('/v1/players', { name: 'A tester', sandbox: true }));
  await ok(world.operator.transfer(await world.livePlayer(0), 'grant', 100_000));
  await ok(world.operator.cashOut(guest));
  await ok(guest.post('/v1/players/me/refills'));
  const table = await world.operator.table({ sideBets: ['perfectPairs'], betSeconds: 120, turnSeconds: 120 });
  const session = await host.open({ tableId: table.id, shared: true });
  await ok(guest.sit(session, 2));
  await ok(host.bet(session, { bets: [{ amount: 1000, sideBets: { perfectPairs: 100 } }] }));
  expect(await audit(world.url)).toMatchObject(passes());
  await ok(guest.bet(session));
  expect(await audit(world.url)).toMatchObject(passes());
  await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));
  expect(await audit(world.url)).toMatchObject(passes('New entries: \\d+ '));
});

test('renaming and erasing a player raises no alarm', async () => {
  const audit = newAuditor();
  const player = await world.livePlayer(5000, 'Ada');
  await player.limit(player, { dailyLoss: 4000 });
  await audit(world.url);
  await ok(world.operator.patch(`/v1/players/${player.id}`, { name: 'Grace' }));
  expect(await audit(world.url, '--from-start')).toMatchObject(passes());
  await ok(world.operator.cashOut(player));
  await ok(world.operator.delete(`/v1/players/${player.id}`));
  expect(await audit(world.url, '--from-start')).toMatchObject(passes());
});

test('refusals are waited out, and exports that break off are taken up where they broke', async () => {
  const player = await world.livePlayer();
  const session = await player.open();
  for (let played = 0; played < 20; played++) await player.play(session);
  const { stdout } = await newAuditor()(world.url);
  const statuses = [429, 503];
  const cuts = { '/v1/journal/export': 2, '/v1/ledger/export': 2 };
  const spoil = (url, body, response) => {
    if (statuses.length > 0) return response.writeHead(statuses.pop()).end();
    const [path] = url.split('?');
    if (body.length <= 2000 || !cuts[path]) return;
    cuts[path]--;
    response.write(body.subarray(0, body.length / 2), () => setTimeout(() => response.destroy(), 100));
    return true;
  };
  expect(await throughRelay(world.url, spoil, newAuditor())).toEqual({ code: 0, stdout, stderr: '' });
  expect(Object.values(cuts)).toEqual([0, 0]);
});

test("a service's text cannot drive the terminal or forge a verdict", async () => {
  const spoil = (url, body, response) =>
    url.startsWith('/v1/journal/export') &&
    response.end(String(body).replace('"action":"player-created"', '"action":"\\u001b[2J\\nOK\\n"'));
  const run = await throughRelay(world.url, spoil, newAuditor());
  expect(run).toMatchObject(fails('action \\?\\[2J\\?OK\\? on'));
});

test('a checkpoint by another key is a fault, and pins nothing', async () => {
  const audit = newAuditor();
  const other = verifierKeyText(SigningKey.generate('another').verifier);
  expect(await audit(world.url, '--verifier-key', other)).toMatchObject(fails('is not signed by another'));
  expect(existsSync(audit.state)).toBe(false);
});

test('a changed state file is refused, and one that only an editor has saved is not', async () => {
  const audit = newAuditor();
  await audit(world.url);
  const saved = readFileSync(audit.state, 'utf8');
  writeFileSync(
    audit.state,
    `\ufeff${JSON.stringify(JSON.parse(saved), null, 2).replaceAll('\n', '\r\n')}`,
    'utf16le',
  );
  expect(await audit(world.url)).toMatchObject(passes('New entries: 0 '));
  writeFileSync(audit.state, '\n');
  expect(await audit(world.url)).toMatchObject({ code: 2, stderr: expect.stringContaining('it is empty') });
  for (const text of [saved.replace('"size":', '"size":1'), saved.slice(0, 99), '{}', 'null']) {
    writeFileSync(audit.state, text);
    expect(await audit(world.url)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('has been changed'),
    });
    expect(readFileSync(audit.state, 'utf8')).toBe(text);
  }
});

test.each([
  ['no key', () => [world.url], '', /set AUDITOR_KEY/],
  ['a wrong key', () => [world.url], 'wrong', /401, unauthorized/],
  ['no scheme', () => ['localhost:3000'], AUDITOR_KEY, /such as https:/],
  ['a wrong path', () => [`${world.url}/elsewhere`], AUDITOR_KEY, /404/],
  ['half a verifier key', () => [world.url, '--verifier-key', 'name'], AUDITOR_KEY, /NAME\+ID\+KEY/],
  [
    'a missing folder',
    () => [world.url, '--state', `${newAuditor().state}/file`],
    AUDITOR_KEY,
    /cannot write/,
  ],
])('%s exits 2 with the cause', async (_, args, key, message) => {
  const run = await blackjack(['audit', '--state', newAuditor().state, ...args()], { AUDITOR_KEY: key });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
