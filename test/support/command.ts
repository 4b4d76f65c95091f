// The commands of `blackjack`, run in this process with short waits. A process takes seconds to load the service,
// so process.js is only for what needs one: a kill, a pipe, a flag or variable of Node's, or an exit.
import { EventEmitter, once } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { run } from '../../src/cli/run.js';
import { Terminal } from '../../src/cli/terminal.js';
import { gatherOutput, SHORT_WAITS, TEST_SETTINGS } from './process.js';

// An audit would otherwise go through this machine's proxy, if it has one.
process.env.no_proxy = [process.env.no_proxy ?? process.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join();

const asText = (env) =>
  Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value?.toString()]));

function start(args, env, input, waits) {
  const host = Object.assign(new EventEmitter(), {
    env: asText(env),
    stdin: Readable.from([Buffer.from(input)], { objectMode: false }),
    stdout: new PassThrough(),
    stderr: new PassThrough(),
    exit: () => host.emit('exit'),
  });
  const returned = run(args, new Terminal(host, { ...SHORT_WAITS, ...waits }));
  const exited = returned.then(async () => {
    if (host.listenerCount('SIGTERM') > 0) await once(host, 'exit');
    host.removeAllListeners();
    await Promise.all([host.stdout, host.stderr].map((stream) => finished(stream.end())));
    return host.exitCode ?? 0;
  });
  const command = gatherOutput(host, exited);
  command.stop = async () => {
    await returned;
    host.emit('SIGTERM');
    return command.ended;
  };
  return command;
}

/** Runs a command to its end. A service that was expected to refuse, and starts, is stopped. */
export const blackjack = (args, env = {}, input = '', waits = {}) => start(args, env, input, waits).stop();

/** `blackjack serve`, on the database that `env` names. */
export async function serve(env, waits = {}) {
  const service = start(['serve'], { ...TEST_SETTINGS, ...env }, '', waits);
  [, service.url] = await service.prints(/listening on (\S+)[^]*Operator key/);
  return service;
}
