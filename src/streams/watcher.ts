import type { Writable } from 'node:stream';
import type { Caller } from '../commands/caller.js';
import type { Session } from '../play/session.js';
import { viewOf } from '../play/view.js';

const MAX_UNSENT_BYTES = 256 * 1024;
const RECONNECT_MS = 1000;

/** One client's Server-Sent Events connection. */
export class Watcher {
  /** The last one sent. */
  version = -1;

  constructor(
    readonly caller: Caller,
    private readonly response: Writable,
  ) {
    this.write(`retry: ${RECONNECT_MS}\n\n`);
  }

  onClose(listener: () => void): void {
    this.response.once('close', listener);
  }

  /** `balance` is the caller's, read no earlier than the session. */
  show(session: Session, balance: number | null): void {
    if (session.version <= this.version) return;
    this.version = session.version;
    const view = JSON.stringify(viewOf(session, this.caller.id, balance));
    this.write(`event: session\nid: ${session.version}\ndata: ${view}\n\n`);
    if (session.status === 'closed') this.end();
  }

  heartbeat(): void {
    this.write(': heartbeat\n\n');
  }

  end(): void {
    this.response.end();
  }

  private write(text: string): void {
    if (this.response.writableEnded) return;
    // A reader this far behind is dropped. It loses nothing: reconnecting brings the session as it stands.
    if (this.response.writableLength > MAX_UNSENT_BYTES) this.response.destroy();
    else this.response.write(text);
  }
}
