import { statSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import type { ArchiveAuditOptions } from './archive/audit.js';
import type { AuditOptions } from './audit/run.js';
import { auditorKey, GIVE_THE_ADDRESS, serviceAt, serviceUrl, withVerdict } from './auditor.js';
import type { Terminal } from './terminal.js';
import { verifierKeyOption } from './verdict.js';

type Source = { url: string } | { folder: string };
type Options = AuditOptions & ArchiveAuditOptions;

function urlOrFolder(typed: string): Source {
  if (typed.includes('://')) return { url: serviceUrl(typed) };
  if (statSync(typed, { throwIfNoEntry: false })?.isDirectory()) return { folder: typed };
  throw new InvalidArgumentError(
    `There is no such folder. ${GIVE_THE_ADDRESS}, or an archive's folder, unpacked.`,
  );
}

async function audit(terminal: Terminal, source: Source, options: Options, command: Command): Promise<void> {
  if ('folder' in source) {
    const { auditArchive } = await import('./archive/audit.js');
    return withVerdict(terminal, 'audit', (report) => auditArchive(source.folder, options, report));
  }
  if (options.reports)
    command.error("blackjack: --reports needs an archive's folder in place of the address.");
  const key = auditorKey(terminal, command);
  const { runAudit } = await import('./audit/run.js');
  await withVerdict(terminal, 'audit', async (report) =>
    runAudit(await serviceAt(source.url, key), options, report),
  );
}

export function auditCommand(terminal: Terminal): Command {
  return new Command('audit')
    .description(
      "Check a service's history and conduct, or an archive of them, against its signed checkpoints.",
    )
    .argument(
      '<url-or-folder>',
      "The service's address, with its key in AUDITOR_KEY, or a folder that blackjack archive wrote.",
      urlOrFolder,
    )
    .requiredOption(
      '--state <file>',
      'Where the last checkpoint and the progress are kept. The first run makes it.',
    )
    .addOption(
      verifierKeyOption(
        'The key that must sign. By default the first run pins the one that the service or the archive names.',
      ),
    )
    .option(
      '--from-start',
      'Read all of the old history again, instead of a share. An archive is always read whole.',
    )
    .option(
      '--acknowledge <rounds>',
      'Ids of rounds, with commas between them, whose breaches of conduct are to fail no further audit.',
      (typed: string, earlier: string[] = []) => [...earlier, ...typed.toLowerCase().split(/[\s,]+/)],
    )
    .option('--reports <file>', "Write an archive's cards report and returns there, as JSON.")
    .addHelpText('after', '\nExits 0 if all holds, 1 on a fault, and 2 if it could not read.')
    .action((source: Source, options: Options, command: Command) =>
      audit(terminal, source, options, command),
    );
}
