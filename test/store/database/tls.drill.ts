import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SetupError } from '../../../src/runtime/setup-error.js';
import { connectToServer } from '../../../src/store/database/server.js';
import { callersOf } from '../../support/api.js';
import { queryOnce, removeFolder, ROOT, temporaryFolder } from '../../support/database.js';
import { describeOnOwnServer } from '../../support/own-server.js';
import { privatePostgres, unprivileged } from '../../support/private-postgres.js';
import { launch, serve } from '../../support/process.js';

const IS_ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
const ACCESS_RULES = `local all all trust
host all postgres 127.0.0.1/32 trust
hostssl all tls_only 127.0.0.1/32 trust
hostnossl all plain_only 127.0.0.1/32 trust
hostssl all certified 127.0.0.1/32 cert
hostssl all stranger 127.0.0.1/32 trust
`;

/** Node reads NODE_EXTRA_CA_CERTS only as a process starts. */
const PRINT_LOCATION = `
  import { connectToServer } from '${pathToFileURL(join(ROOT, 'dist/store/database/server.js'))}';
  const { location, close } = await connectToServer(process.env.DATABASE_URL, 1, console.log);
  await close();
  console.log(location);`;

const PLAIN = 'not encrypted';
const UNVERIFIED = 'encrypted, server not verified';
const SIGNED = 'encrypted, certificate verified but not its host name';
const VERIFIED = 'encrypted and verified';

describeOnOwnServer('TLS', () => {
  let folder, servers;

  function certify(name, subject, issuer) {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
    const signing = issuer ? ` -CA ${issuer}.crt -CAkey ${issuer}.key` : '';
    const command = `req -x509 ${key} -out ${name}.crt -subj /CN=${subject}${signing}`;
    execFileSync('openssl', command.split(' '), { cwd: folder, stdio: 'pipe' });
  }

  /** The server's certificate names localhost, and not 127.0.0.1. */
  const urlOf = (short, server = 'tls') =>
    `postgresql://${short}`
      .replace(/\?|$/, `:${servers[server].port}/postgres$&`)
      .replaceAll(/\w+\.(crt|key)/g, (name) => join(folder, name));

  beforeAll(async () => {
    folder = temporaryFolder();
    certify('ca', 'Ours');
    certify('other', 'Theirs');
    certify('server', 'localhost', 'ca');
    certify('client', 'certified', 'ca');
    writeFileSync(join(folder, 'hba'), ACCESS_RULES);
    writeFileSync(join(folder, 'empty.crt'), '');
    const { uid, gid } = unprivileged();
    chmodSync(folder, 0o755);
    if (uid) chownSync(join(folder, 'server.key'), uid, gid);
    const tls = await privatePostgres({
      ssl: 'on',
      ssl_cert_file: join(folder, 'server.crt'),
      ssl_key_file: join(folder, 'server.key'),
      ssl_ca_file: join(folder, 'ca.crt'),
      hba_file: join(folder, 'hba'),
    });
    servers = { tls, plain: await privatePostgres() };
    for (const role of ['tls_only', 'plain_only', 'certified'])
      await queryOnce(tls.url, `CREATE ROLE ${role} LOGIN`);
  });

  afterAll(() => {
    for (const server of Object.values(servers)) server.remove();
    removeFolder(folder);
  });

  /** Whether psql's connection is encrypted, or undefined if it cannot connect. */
  function psqlEncrypts(url) {
    const env = { PATH: process.env.PATH, HOME: folder };
    const { stdout } = spawnSync('psql', ['-AtXc', IS_ENCRYPTED, url], { env, encoding: 'utf8' });
    return { t: true, f: false }[stdout.trim()];
  }

  async function expectConnection(url, protection) {
    const { pool, location, close } = await connectToServer(url, 1, () => {});
    const { rows } = await pool.query(IS_ENCRYPTED).finally(close);
    expect(location).toContain(`, ${protection})`);
    expect(rows[0].ssl).toBe(protection !== PLAIN);
  }

  test.each([
    ['postgres@localhost', 'tls', UNVERIFIED],
    ['postgres@localhost', 'plain', PLAIN],
    ['tls_only@localhost', 'tls', UNVERIFIED],
    ['plain_only@localhost', 'tls', PLAIN],
    ['postgres@localhost?sslmode=disable', 'tls', PLAIN],
    ['postgres@localhost?sslmode=allow', 'tls', PLAIN],
    ['tls_only@localhost?sslmode=allow', 'tls', UNVERIFIED],
    ['postgres@localhost?sslmode=prefer', 'tls', UNVERIFIED],
    ['postgres@localhost?sslmode=prefer', 'plain', PLAIN],
    ['postgres@localhost?sslmode=require', 'tls', UNVERIFIED],
    ['postgres@127.0.0.1?sslmode=require&sslrootcert=ca.crt', 'tls', SIGNED],
    ['postgres@127.0.0.1?sslmode=verify-ca&sslrootcert=ca.crt', 'tls', SIGNED],
    ['postgres@localhost?sslmode=verify-full&sslrootcert=ca.crt', 'tls', VERIFIED],
    ['certified@localhost?sslmode=require&sslcert=client.crt&sslkey=client.key', 'tls', UNVERIFIED],
  ])('%s connects to a %s server as psql does: %s', async (short, server, protection) => {
    expect(psqlEncrypts(urlOf(short, server))).toBe(protection !== PLAIN);
    await expectConnection(urlOf(short, server), protection);
  });

  test('a Unix socket needs no TLS in any mode, as with psql', async () => {
    const { dataFolder, port } = servers.tls;
    const url = `postgresql://postgres@/postgres?host=${join(dataFolder, '..')}&port=${port}&sslmode=require`;
    expect(psqlEncrypts(url)).toBe(false);
    await expectConnection(url, PLAIN);
  });

  test.each([
    ['postgres@localhost?sslmode=require', 'plain', /does not support SSL/],
    ['tls_only@localhost?sslmode=disable', 'tls', /no encryption/],
    ['stranger@localhost', 'tls', /"stranger" does not exist/],
    ['postgres@localhost?sslmode=require&sslrootcert=other.crt', 'tls', /certificate/],
    ['postgres@localhost?sslmode=verify-ca', 'tls', /certificate/],
    ['postgres@localhost?sslmode=verify-full', 'tls', /certificate/],
    ['postgres@127.0.0.1?sslmode=verify-full&sslrootcert=ca.crt', 'tls', /does not match/],
    ['postgres@localhost?sslmode=verify-full&sslrootcert=missing.crt', 'tls', /sslrootcert .*missing.crt/],
    ['postgres@localhost?sslmode=require&sslrootcert=empty.crt', 'tls', /sslrootcert .*empty.crt/],
    ['certified@localhost?sslmode=require&sslcert=client.crt&sslkey=ca.crt', 'tls', /sslkey .*ca.crt/],
    ['certified@localhost?sslmode=require&sslcert=client.crt&sslkey=ca.key', 'tls', /mismatch/],
    ['postgres@localhost?sslmode=always', 'tls', /sslmode must be/],
    ['postgres@localhost?sslnegotiation=fast', 'tls', /sslnegotiation/],
  ])('%s on a %s server is refused as by psql, in one line', async (short, server, cause) => {
    expect(psqlEncrypts(urlOf(short, server))).toBeUndefined();
    const error = await connectToServer(urlOf(short, server), 1, () => {}).catch((error) => error);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toMatch(cause);
    expect(error.message).not.toContain('\n');
  });

  test.each([
    ['postgres@localhost?sslmode=no-verify', UNVERIFIED],
    ['postgres@localhost?ssl=no-verify', UNVERIFIED],
    ['postgres@localhost?ssl=0', PLAIN],
    ['postgres@localhost?sslrootcert=ca.crt', VERIFIED],
    ['postgres:100%@localhost?sslrootcert=ca.crt#note', VERIFIED],
  ])("%s keeps node-postgres's meaning: %s", (short, protection) =>
    expectConnection(urlOf(short), protection),
  );

  test.each(['ssl=true', 'sslrootcert=system', 'sslmode=require&sslrootcert=system', 'sslmode=verify-ca'])(
    "%s trusts only Node's authorities",
    async (query) => {
      const url = urlOf(`postgres@localhost?${query}`);
      await expect(connectToServer(url, 1, () => {})).rejects.toThrow(/certificate/);
      const trusting = { DATABASE_URL: url, NODE_EXTRA_CA_CERTS: join(folder, 'ca.crt') };
      expect(
        (await launch(['--input-type=module', '--eval', PRINT_LOCATION], trusting).ended).stdout,
      ).toContain(VERIFIED);
    },
  );

  test("libpq's variables apply, and the start says how the connection is protected", async () => {
    const service = await serve({
      DATABASE_URL: urlOf('postgres@localhost'),
      PGSSLMODE: 'verify-full',
      PGSSLROOTCERT: join(folder, 'ca.crt'),
    });
    await callersOf(service.url).signUp().finally(service.kill);
    expect(await service.ended).toMatchObject({ stdout: expect.stringContaining(VERIFIED), stderr: '' });
  });
});
