import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { eventually, ok } from '../../support/api.js';
import { queryOnce, removeFolder } from '../../support/database.js';
import { describeOnOwnServer, refusal } from '../../support/own-server.js';
import { privatePostgres, unprivileged } from '../../support/private-postgres.js';
import {
  NAMES_RECOVER,
  newSigningKey,
  recover,
  twentyAgainstEighteen,
  useCleanUps,
} from '../../support/recovering.js';
import { startSwitchboard } from '../../support/switchboard.js';

const { later, start } = useCleanUps();
const run = promisify(execFile);

describeOnOwnServer("a database's own files", () => {
  async function newServer() {
    const postgres = await privatePostgres();
    later(postgres.remove);
    return postgres;
  }

  async function baseBackup(primary, ...flags) {
    const copy = await newServer();
    copy.crash();
    removeFolder(copy.dataFolder);
    const args = [`--dbname=${primary.url}`, `--pgdata=${copy.dataFolder}`, '--checkpoint=fast', '--no-sync'];
    await run('pg_basebackup', [...args, ...flags], { ...unprivileged(), cwd: '/' });
    copy.start();
    return copy;
  }

  /** A service, and the way to send it to another server. */
  async function startBehindSwitchboard(primary) {
    const board = await startSwitchboard(primary.url);
    later(board.close);
    const env = { DATABASE_URL: board.url, LOG_LEVEL: 'silent' };
    return {
      service: await start(env, { heartbeatMs: 100 }),
      env,
      switchTo: ({ url }) => board.switchTo(url),
    };
  }

  async function twoMoreHeartbeats({ url }) {
    const beats = async () =>
      (await queryOnce(url, 'SELECT sum(beats)::integer AS beats FROM replicas'))[0].beats;
    const before = await beats();
    await eventually(async () => (await beats()) >= before + 2);
  }

  test('need no recovery after a vacuum, a crash and a failover to a synchronous standby', async () => {
    const primary = await newServer();
    const { service, env, switchTo } = await startBehindSwitchboard(primary);
    await queryOnce(primary.url, 'VACUUM (FULL, FREEZE) home');
    primary.crash();
    primary.start();
    const standby = await baseBackup(primary, '--write-recovery-conf');
    await queryOnce(primary.url, `ALTER SYSTEM SET synchronous_standby_names = '*'`);
    await queryOnce(primary.url, 'SELECT pg_reload_conf()');
    await twoMoreHeartbeats(standby);
    const { player, dealt } = await twentyAgainstEighteen(service);

    primary.crash();
    await queryOnce(standby.url, 'SELECT pg_promote()');
    switchTo(standby);
    await twoMoreHeartbeats(standby);
    expect((await ok(player.act(dealt, 'stand'))).balance).toBe(101_000);
    await ok((await start(env)).anyone.get('/health/ready'));
  });

  test('put back under a running replica, stop it, and refuse to serve until they are recovered', async () => {
    const primary = await newServer();
    const { service, env, switchTo } = await startBehindSwitchboard(primary);
    const earlier = await baseBackup(primary);
    await twoMoreHeartbeats(primary);

    switchTo(earlier);
    expect(await service.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(NAMES_RECOVER) });
    expect(await refusal(env)).toMatch(NAMES_RECOVER);
    expect(await recover(env, '--nothing-lost')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/lose commits/),
    });
    expect((await recover(env)).code).toBe(0);
    await start({ ...env, ...newSigningKey() });
  });
});
