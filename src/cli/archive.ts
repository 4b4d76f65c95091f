import { Command } from 'commander';
import type { ArchiveOptions } from './archive/run.js';
import { auditorKey, serviceAt, serviceUrl, withVerdict } from './auditor.js';
import type { Terminal } from './terminal.js';
import { verifierKeyOption } from './verdict.js';

export function archiveCommand(terminal: Terminal): Command {
  return new Command('archive')
    .description(
      "Keep a service's journal, ledger, seeds and checkpoints in files, for audit and as Parquet.",
    )
    .argument('<url>', "The service's address. The key is taken from AUDITOR_KEY.", serviceUrl)
    .requiredOption(
      '--to <folder>',
      'The archive. The first run makes it, and each later one adds what is new.',
    )
    .addOption(
      verifierKeyOption(
        'The key that must sign. By default the first run pins the one that the service names.',
      ),
    )
    .addHelpText(
      'after',
      '\nExits 0 if the archive is up to date, 1 on a fault, and 2 if it could not finish.',
    )
    .action(async (url: string, options: ArchiveOptions, command: Command) => {
      const key = auditorKey(terminal, command);
      const { runArchive } = await import('./archive/run.js');
      await withVerdict(terminal, 'archive', async (report) =>
        runArchive(await serviceAt(url, key), options, report),
      );
    });
}
