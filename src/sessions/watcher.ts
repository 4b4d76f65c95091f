import type { ServerResponse } from 'node:http';
import type { Call, Caller } from '../http/caller.js';
import { showSession } from './session-view.js';
import type { Session } from './session.js';

const MAX_UNSENT_BYTES = 256 * 1024;
const RECONNECT_MS = 1000;

/** One client's Server-Sent Events connection. */
export class Watcher {
  readonly caller: Caller;
  /** The last one sent. */
  version = -1;
  private readonly response: ServerResponse;

  constructor({ caller, reply }: Call) {
    this.caller = caller;
    this.response = reply.raw;
    reply
      .header('content-type', 'text/event-stream; charset=utf-8')
      .header('x-accel-buffering', 'no')
      .hijack();
    this.response.writeHead(200, reply.getHeaders() as Record<string, string>);
    this.write(`retry: ${RECONNECT_MS}\n\n`);
  }

  /** `balance` is the caller's, read no earlier than the session. */
  show(session: Session, balance?: number): void {
    if (session.version <= this.version) return;
    this.version = session.version;
    const caller = balance === undefined ? this.caller : { ...this.caller, balance };
    this.write(
      `event: session\nid: ${session.version}\ndata: ${JSON.stringify(showSession(session, caller))}\n\n`,
    );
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
