// What the commands that read a service's history with the auditor's key have in common.
import { type Command, InvalidArgumentError } from 'commander';
import { FinalFault, type Report } from './audit/report.js';
import type { Service } from './audit/service.js';
import { progressLine } from './progress.js';
import type { Terminal } from './terminal.js';
import { EXIT, outlastReader, printable } from './verdict.js';

const MAX_FAULTS = 1000;

export const GIVE_THE_ADDRESS =
  "Give the service's address, such as https://casino.example or http://localhost:3000";

export function serviceUrl(typed: string): string {
  const url = URL.parse(typed);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new InvalidArgumentError(`${GIVE_THE_ADDRESS}.`);
  return url.origin + url.pathname.replace(/(\/v1)?\/*$/, '');
}

export function auditorKey({ host }: Terminal, command: Command): string {
  const key = host.env.AUDITOR_KEY?.trim() ?? '';
  if (!/^[ -~]+$/.test(key))
    command.error('blackjack: set AUDITOR_KEY to a key of the service that has the scope read.');
  return key;
}

export async function serviceAt(url: string, key: string): Promise<Service> {
  const { Service } = await import('./audit/service.js');
  return new Service(url, key);
}

/** Prints what `work` reports and then the verdict, which is also the exit code. */
export async function withVerdict(
  terminal: Terminal,
  name: string,
  work: (report: Report) => Promise<void>,
): Promise<void> {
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
    await work(report).catch((error: unknown) => {
      if (!(error instanceof FinalFault)) throw error;
      report.fault(error.message);
    });
  } catch (error) {
    // Whatever a service sends, the exit code must not claim a fault that was not found.
    progress.clear();
    terminal.complain(printable(`blackjack: the ${name} is unfinished: ${(error as Error).message}`));
    terminal.host.exitCode = EXIT.unreadable;
  }
  if (faults > 0) terminal.host.exitCode = EXIT.fails;
  if (terminal.host.exitCode !== EXIT.unreadable) report.say(faults > 0 ? 'FAILED' : 'OK');
}
