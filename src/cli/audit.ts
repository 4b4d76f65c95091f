import { Command, InvalidArgumentError } from 'commander';
import type { Report } from './audit/report.js';
import type { AuditOptions } from './audit/run.js';
import { progressLine } from './progress.js';
import type { Terminal } from './terminal.js';
import { EXIT, outlastReader, printable, verifierKeyOption } from './verdict.js';

const MAX_FAULTS = 1000;

function serviceUrl(typed: string): string {
  const url = URL.parse(typed);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new InvalidArgumentError(
      "Give the service's address, such as https://casino.example or http://localhost:3000.",
    );
  return url.origin + url.pathname.replace(/(\/v1)?\/*$/, '');
}

async function audit(
  terminal: Terminal,
  url: string,
  options: AuditOptions,
  command: Command,
): Promise<void> {
  const key = terminal.host.env.AUDITOR_KEY?.trim() ?? '';
  if (!/^[ -~]+$/.test(key))
    command.error('blackjack: set AUDITOR_KEY to a key of the service that has the scope read.');
  const { runAudit } = await import('./audit/run.js');
  const { Service } = await import('./audit/service.js');
  outlastReader(terminal);
  const progress = progressLine(terminal);
  let faults = 0;
  const report: Report = {
    progress: (text) => progress.update(text),
    say(line) {
      progress.clear();
      terminal.say(printable(line));
    },
    fault(message) {
      report.say(`FAULT ${message}`);
      if (++faults >= MAX_FAULTS) throw new Error(`it stops at ${MAX_FAULTS} faults`);
    },
    isClean: () => faults === 0,
  };
  try {
    await runAudit(new Service(url, key), options, report);
  } catch (error) {
    // Whatever a service sends, the exit code must not claim a fault that was not found.
    progress.clear();
    terminal.complain(printable(`blackjack: the audit is unfinished: ${(error as Error).message}`));
    terminal.host.exitCode = EXIT.unreadable;
  }
  if (faults > 0) terminal.host.exitCode = EXIT.fails;
  if (terminal.host.exitCode !== EXIT.unreadable) report.say(faults > 0 ? 'FAILED' : 'OK');
}

export function auditCommand(terminal: Terminal): Command {
  return new Command('audit')
    .description("Check a service's journal, ledger and players, and hold it to its signed checkpoints.")
    .argument('<url>', "The service's address. The key is taken from AUDITOR_KEY.", serviceUrl)
    .requiredOption(
      '--state <file>',
      'Where the last checkpoint and the progress are kept. The first run makes it.',
    )
    .addOption(
      verifierKeyOption(
        'The key that must sign. By default the first run pins the one that the service names.',
      ),
    )
    .option('--from-start', 'Read all of the old history again, instead of a share of it.')
    .addHelpText('after', '\nExits 0 if all holds, 1 on a fault, and 2 if it could not read.')
    .action((url: string, options: AuditOptions, command: Command) => audit(terminal, url, options, command));
}
