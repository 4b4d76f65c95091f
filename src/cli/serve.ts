import { Command } from 'commander';
import { operatorKeyFile } from '../runtime/secrets/stored-keys.js';
import { SETTINGS_HELP } from '../runtime/settings.js';
import type { Terminal } from './terminal.js';

async function serve(terminal: Terminal): Promise<void> {
  const { host } = terminal;
  const settings = terminal.settings();
  // A full disk or a closed pipe under either of these is no reason to stop play.
  for (const stream of [host.stdout, host.stderr]) stream.on('error', () => {});
  const { startService } = await import('../server/start-service.js');
  const service = await startService(settings, terminal.say);

  let stopping: Promise<void> | undefined;
  // Left to end by itself, the process would wait for a frozen database's sockets or an unread pipe.
  const stopAndExit = (): Promise<void> => service.stop().then(() => host.exit());
  // npm passes on the Ctrl-C that the terminal has already sent, so a second signal must not cut the first short.
  for (const signal of ['SIGTERM', 'SIGINT']) host.on(signal, () => void (stopping ??= stopAndExit()));
  void service.evicted.then(({ message }) => {
    terminal.complain(`blackjack: ${message}`);
    host.exitCode = 1;
    stopping ??= stopAndExit();
  });

  const keyPlace = settings.operatorKey ? 'from OPERATOR_KEY' : `in ${operatorKeyFile(settings.dataDir)}`;
  const table = settings.webUi ? `  Play          ${service.url}/\n` : '';
  terminal.say(`Blackjack is listening on ${service.url}
${table}  Swagger UI    ${service.url}/docs
  Data          ${service.database.connection.location}
  Operator key  ${keyPlace}`);
}

export function serveCommand(terminal: Terminal): Command {
  return new Command('serve')
    .description('Run the service.')
    .addHelpText('after', SETTINGS_HELP)
    .action(() => serve(terminal));
}
