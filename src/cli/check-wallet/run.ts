import { faultOfUrl } from '../../api/outbound/address-guard.js';
import type { Terminal } from '../terminal.js';
import { EXIT, printable } from '../verdict.js';
import { balanceIn, expectStatus, quote } from './answer.js';
import { balanceCall } from './calls.js';
import type { Check } from './check.js';
import { Endpoint } from './endpoint.js';
import { CannotCheck, Fault, NO_ANSWER } from './findings.js';
import * as money from './money-checks.js';
import { BALANCE_RANGE, type CheckWalletOptions, MAX_BALANCE, MIN_BALANCE } from './options.js';
import * as races from './race-checks.js';
import { Report } from './report.js';
import * as retries from './retry-checks.js';
import { readSecret } from './secret.js';
import * as signatures from './signature-checks.js';
import { TestPlayer } from './test-player.js';

/** Each comes after those that it needs. */
const CHECKS: Check[] = [
  ...money.BASICS,
  money.zeroCredit,
  money.severalDebits,
  money.tournament,
  money.tooLittle,
  retries.repeats,
  retries.repeatWithoutMoney,
  retries.earlyRollback,
  retries.lateDebit,
  retries.repeatAfterRollback,
  retries.rollbackAfterCredit,
  retries.refusedRollback,
  signatures.badSignature,
  signatures.staleSignature,
  signatures.rotation,
  races.parallelDebits,
  races.parallelRepeats,
  races.racingRollback,
];

/** A failure of the very first call more likely lies in the command line than in the wallet. */
async function firstBalance(player: TestPlayer, { externalId }: CheckWalletOptions): Promise<number> {
  const answer = await player.send(balanceCall()).catch((error: unknown) => {
    if (!(error instanceof Fault) || error.topic !== NO_ANSWER) throw error;
    throw new CannotCheck(`The wallet cannot be reached. ${error.message}`);
  });
  if (answer.status >= 400)
    throw new CannotCheck(
      `${answer.to} got ${quote(answer)}. Check the URL, the secret, both clocks, and that the wallet knows the test player "${externalId}". See --help.`,
    );
  expectStatus(answer, [200]);
  const balance = balanceIn(answer);
  if (balance < 0)
    throw new Fault(`${answer.to} got ${quote(answer)}.`, 'Give 0 for a player in debt.', 'negative balance');
  if (balance < MIN_BALANCE || balance > MAX_BALANCE)
    throw new CannotCheck(`The test player has a balance of ${balance}, and needs ${BALANCE_RANGE}.`);
  return balance;
}

async function runCheck(check: Check, player: TestPlayer, report: Report): Promise<void> {
  let before: number | undefined;
  try {
    before = await player.balance();
    if (before < MIN_BALANCE / 2) throw new CannotCheck(`The test player has only ${before} left.`);
    player.fitStakeTo(before);
    await check.run(player);
    report.pass(check);
  } catch (error) {
    report.fail(error, check);
  }
  if (before !== undefined) await player.putBack(before);
}

export async function runCheckWallet(
  terminal: Terminal,
  url: URL,
  options: CheckWalletOptions,
): Promise<void> {
  const report = new Report((line) => terminal.say(printable(line)));
  const endpoint = new Endpoint(url, terminal.waits.walletAnswerMs);
  try {
    const player = new TestPlayer(endpoint, await readSecret(terminal, options), options);
    const start = await firstBalance(player, options);
    // Stopping in the middle of a check could leave the test player's whole balance at stake.
    terminal.host.on('SIGINT', () => report.stop());
    for (const check of CHECKS) if (report.mayRun(check)) await runCheck(check, player, report);
    report.balance(start, await player.balance().catch(() => null), endpoint.hasLooseEnd);
    if (faultOfUrl(url, []))
      report.say(`To call this URL, the service needs ${url.hostname} in WEBHOOK_ALLOWED_HOSTS.`);
  } catch (error) {
    if (error instanceof CannotCheck) {
      terminal.complain(printable(`blackjack: ${error.message}`));
      terminal.host.exitCode = EXIT.unreadable;
      return;
    }
    report.fail(error);
  } finally {
    await endpoint.close();
  }
  terminal.host.exitCode = report.finish(CHECKS.length);
}
