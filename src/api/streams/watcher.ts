import type { Writable } from 'node:stream';
import type { Caller } from '../../core/identity/caller.js';
import type { Table } from '../../core/play/circumstances.js';
import type { Session } from '../../core/play/session.js';
import type { Funds } from '../../core/play/spending.js';
import { viewOf } from '../../core/play/view.js';

const MAX_UNSENT_BYTES = 256 * 1024;
const RECONNECT_MS = 1000;

/** One client's Server-Sent Events connection. */
export class Watcher {
  private shown: { session: Session; funds: Funds } | undefined;

  constructor(
    readonly caller: Caller,
    private readonly response: Writable,
    private readonly table: Table,
  ) {
    this.write(`retry: ${RECONNECT_MS}\n\n`);
  }

  /** The last one sent. */
  get version(): number {
    return this.shown?.session.version ?? -1;
  }

  onClose(listener: () => void): void {
    this.response.once('close', listener);
  }

  /** `funds` are the caller's, read no earlier than the session. */
  show(session: Session, funds: Funds): void {
    if (session.version > this.version) this.send(session, funds);
  }

  /** Sends the same version again if the funds have changed elsewhere. A name may have been erased since. */
  showFunds(funds: Funds, names: Record<string, string> | null): void {
    const { shown } = this;
    if (!shown || (funds.balance === shown.funds.balance && funds.allowance === shown.funds.allowance))
      return;
    const seats = shown.session.seats.map((seat) => ({ ...seat, name: names?.[seat.playerId] ?? '' }));
    this.send({ ...shown.session, seats }, funds);
  }

  heartbeat(): void {
    this.write(': heartbeat\n\n');
  }

  end(): void {
    this.response.end();
  }

  private send(session: Session, funds: Funds): void {
    this.shown = { session, funds };
    const view = JSON.stringify(viewOf(session, this.caller.id, funds, this.table));
    this.write(`event: session\nid: ${session.version}\ndata: ${view}\n\n`);
    if (session.status === 'closed') this.end();
  }

  private write(text: string): void {
    if (this.response.writableEnded) return;
    // A reader this far behind is dropped. It loses nothing: reconnecting brings the session as it stands.
    if (this.response.writableLength > MAX_UNSENT_BYTES) this.response.destroy();
    else this.response.write(text);
  }
}
