import { Command } from 'commander';
import { operatorKeyFile } from '../runtime/secrets/stored-keys.js';
import { Settings, SETTINGS_HELP } from '../runtime/settings.js';

async function serve(): Promise<void> {
  const settings = new Settings(process.env);
  // A full disk or a closed pipe under either of these is no reason to stop play.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const { startService } = await import('../server/start-service.js');
  const service = await startService(settings, console.log);

  let stopping: Promise<void> | undefined;
  // Left to end by itself, the process would wait for a frozen database's sockets or an unread pipe.
  const stopAndExit = (): Promise<void> => service.stop().then(() => process.exit());
  // npm passes on the Ctrl-C that the terminal has already sent, so a second signal must not cut the first short.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void (stopping ??= stopAndExit()));
  void service.evicted.then(({ message }) => {
    console.error(`blackjack: ${message}`);
    process.exitCode = 1;
    stopping ??= stopAndExit();
  });

  const keyPlace = settings.operatorKey ? 'from OPERATOR_KEY' : `in ${operatorKeyFile(settings.dataDir)}`;
  const table = settings.webUi ? `  Play          ${service.url}/\n` : '';
  console.log(`Blackjack is listening on ${service.url}
${table}  Swagger UI    ${service.url}/docs
  Data          ${service.database.connection.location}
  Operator key  ${keyPlace}`);
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('Run the service.')
    .addHelpText('after', SETTINGS_HELP)
    .action(serve);
}
