import { Console } from 'node:console';
import type { Readable, Writable } from 'node:stream';
import { Settings } from '../runtime/settings.js';
import { WAITS, type Waits } from '../runtime/waits.js';

type Output = Writable & { isTTY?: boolean };

/** What the commands use of `process`. */
export interface Host {
  env: Record<string, string | undefined>;
  stdin: Readable;
  stdout: Output;
  stderr: Output;
  exitCode?: number | string | null;
  on(signal: string, listener: () => void): unknown;
  exit(): void;
}

/** A command's surroundings. No command touches `process` or `console` itself. */
export class Terminal {
  readonly say: (line: string) => void;
  readonly complain: (line: string) => void;

  constructor(
    readonly host: Host,
    readonly waits: Waits = WAITS,
  ) {
    const console = new Console(host.stdout, host.stderr);
    this.say = (line) => console.log(line);
    this.complain = (line) => console.error(line);
  }

  settings(): Settings {
    return new Settings(this.host.env, this.waits);
  }
}
