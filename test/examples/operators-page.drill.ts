import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { BlackjackClient } from '../../src/client/index.js';
import { eventually, ok } from '../support/api.js';
import { removeFolder, ROOT, temporaryFolder } from '../support/database.js';
import { documented } from '../support/manual.js';
import { gatherOutput, OPERATOR_KEY } from '../support/process.js';
import { useService } from '../support/service.js';
import { freePort } from '../support/private-postgres.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });

test("the operator's page leads to a round that is paid into a wallet", async () => {
  const [, register, startWallet, check, create, launch, look] = documented(
    'Plug in your wallet',
    'operators.md',
  );
  const [transfers] = documented('Without a wallet', 'operators.md');
  const [DATA_DIR, PORT] = [temporaryFolder(), String(await freePort())];
  const bash = spawn('bash', [], { cwd: ROOT, env: { PATH: process.env.PATH, DATA_DIR, PORT } });
  const terminal = gatherOutput(bash, once(bash, 'close'));
  const type = (lines) =>
    bash.stdin.write(
      lines
        .replaceAll('localhost:3000', world.url)
        .replaceAll(':4100', `:${PORT}`)
        .replace('$(cat data/operator-key)', OPERATOR_KEY),
    );

  try {
    type(register + startWallet);
    await terminal.prints(/The wallet is at/);
    type(check + create + launch);
    const [, verdict, url] = await terminal.prints(/^Checks: .*\n(\w+)\n(.*)\n/m);
    expect(verdict).toBe('OK');

    const player = new BlackjackClient({ baseUrl: world.url });
    const { tableId } = await player.redeem(/[\w-]+$/.exec(url)[0]);
    let session = await player.bet(await player.openSession({ tableId }), [{ amount: 1000 }]);
    while (session.round.phase !== 'settled')
      session = await player.act(
        session,
        session.legalActions.includes('stand') ? 'stand' : 'decline-insurance',
      );
    const { net } = session.round.seats[0];
    await terminal.prints(new RegExp(`credit of ${1000 + net}, answered 200 {"balance":${100_000 + net}}`));
    await eventually(async () => {
      const { data } = await ok(world.operator.get('/v1/wallets/main/transactions'));
      return data.every(({ state }) => state === 'done');
    });

    type(`${look}${transfers}echo; echo The end\n`);
    await terminal.prints(/The end/);
    expect(terminal.stdout).toMatch(new RegExp(`"type":"credit",[^}]*"amount":${1000 + net}\\b`));
    expect(terminal.stdout).toMatch(new RegExp(`,EUR,,euro,1,1,1000,${1000 + net},${-net},0,0,0\\r?\\n`));
    expect(terminal.stdout).toContain('"amount":-10000');
    expect(terminal.stderr).toBe('');
  } finally {
    bash.stdin.end('kill $!; wait\n');
    await terminal.ended;
    removeFolder(DATA_DIR);
  }
});
