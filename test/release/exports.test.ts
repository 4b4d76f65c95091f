import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blackjack } from '../support/command.js';
import { removeFolder, temporaryFolder } from '../support/database.js';
import { VERIFIER_KEY } from '../support/process.js';
import { release, RELEASES } from '../support/released.js';
import { jsonLines } from './replies.js';

const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const readOf = ({ recorded }, pattern) => recorded.reads.find(({ path }) => pattern.test(path)).text;
const passed = { code: 0, stdout: expect.stringMatching(/\nOK\n$/) };

describe.each(RELEASES)('the exports of $version', (released) => {
  test('verify whole', async () => {
    const rounds = jsonLines(released.text('rounds.ndjson'));
    const stacked = rounds.filter((round) => round.stacked).length;
    const pending = rounds.filter((round) => !round.stacked && !round.shoe.serverSeed).length;
    const { code, stdout } = await blackjack(['verify', released.path('rounds.ndjson')]);
    expect(stdout).toContain(
      `(${rounds.length - stacked - pending} verified, ${pending} pending, ${stacked} stacked, 0 failed)`,
    );
    expect(code).toBe(0);
  });

  test("give the digest of the last day's books", async () => {
    const [rounds, ledger] = ['rounds', 'ledger'].map((kind) =>
      saved(kind, readOf(released, new RegExp(`^/v1/${kind}/export\\?sandbox=false&from=`))),
    );
    const { digest } = JSON.parse(readOf(released, /reconciliation\?from=[^&]*&to=[^&]*$/));
    expect(await blackjack(['verify', rounds, '--ledger', ledger, '--digest', digest])).toMatchObject(passed);
  });
});

test('a proof that 0.2.0 signed holds for its round', async () => {
  const released = release('0.2.0');
  const proof = ['--proof', saved('proof', readOf(released, /\/proof$/)), '--verifier-key', VERIFIER_KEY];
  expect(await blackjack(['verify', released.path('rounds.ndjson'), ...proof])).toMatchObject(passed);
});
