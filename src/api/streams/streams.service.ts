import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { type Caller, credentialOf } from '../../core/identity/caller.js';
import { parseToShow } from '../../core/play/session-state.js';
import type { Session } from '../../core/play/session.js';
import { type Funds, fundsOf, NO_FUNDS } from '../../core/play/spending.js';
import { Problem } from '../../core/problems/problem.js';
import { Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { GameService } from '../sessions/game.service.js';
import { type News, StreamsStore } from './streams.store.js';
import type { Watcher } from './watcher.js';

const POLL_MS = 100;
const HEARTBEAT_MS = 10_000;
/** How often the credentials and balances of streams on which nothing happens are read. A change always reads them. */
const POLLS_PER_CREDENTIAL_CHECK = 5;

/** Null once the caller's credential has ended. */
function fundsIn({ spenders, keys, now }: News, caller: Caller): Funds | null {
  const { staffKeyHash, memberId } = credentialOf(caller);
  if (staffKeyHash && !keys.includes(staffKeyHash)) return null;
  if (caller.role === 'staff') return NO_FUNDS;
  const spender = spenders?.[memberId ?? caller.credentialHash];
  return spender ? fundsOf(spender, now) : null;
}

/** The streams of this replica. It hears of other replicas' changes by polling: LISTEN does not pass PgBouncer. */
@Injectable()
export class StreamsService implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly watchers = new Map<string, Set<Watcher>>();
  /** Changes committed here, waiting for their watchers' credentials and balances to be read. */
  private readonly unsent = new Map<string, Session[]>();
  private refreshSoon: NodeJS.Immediate | undefined;
  private readonly repeaters: Repeater[];
  private polls = 0;
  private stopping = false;

  constructor(
    private readonly store: StreamsStore,
    private readonly settings: Settings,
    game: GameService,
    log: Log,
  ) {
    game.onChange((session) => this.changed(session));
    this.repeaters = [
      new Repeater('polling for streams', POLL_MS, log, () =>
        this.refresh([...this.watchers.keys()], ++this.polls % POLLS_PER_CREDENTIAL_CHECK === 0),
      ),
      new Repeater('sending heartbeats', HEARTBEAT_MS, log, () =>
        this.forAll((watcher) => watcher.heartbeat()),
      ),
    ];
  }

  onApplicationBootstrap(): void {
    for (const repeater of this.repeaters) repeater.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping = true;
    this.forAll((watcher) => watcher.end());
    await Promise.all(this.repeaters.map((repeater) => repeater.stop()));
  }

  requireRunning(): void {
    if (this.stopping) throw new Problem('unavailable', 'This replica is shutting down. Connect again.');
  }

  open(watcher: Watcher, session: Session, funds: Funds): void {
    const group = this.watchers.get(session.id) ?? new Set();
    this.watchers.set(session.id, group.add(watcher));
    watcher.onClose(() => {
      group.delete(watcher);
      if (group.size > 0) return;
      this.watchers.delete(session.id);
      this.unsent.delete(session.id);
    });
    watcher.show(session, funds);
  }

  /** A change that this replica committed need not wait for the poll, which is the fallback if this fails. */
  private changed(session: Session): void {
    const group = [...(this.watchers.get(session.id) ?? [])];
    if (!group.some(({ version }) => version < session.version)) return;
    this.unsent.set(session.id, [...(this.unsent.get(session.id) ?? []), session]);
    this.refreshSoon ??= setImmediate(() => {
      this.refreshSoon = undefined;
      this.refresh([...this.unsent.keys()], false).catch(() => {});
    });
  }

  /** The stored session, after the changes made here on the way to it: a quick run of them is not merged. */
  private takeUpTo(stored: Session): Session[] {
    const unsent = this.unsent.get(stored.id) ?? [];
    const later = unsent.filter(({ version }) => version > stored.version);
    if (later.length > 0) this.unsent.set(stored.id, later);
    else this.unsent.delete(stored.id);
    return [...unsent.filter(({ version }) => version < stored.version), stored];
  }

  private forAll(visit: (watcher: Watcher) => void): void {
    for (const group of this.watchers.values()) group.forEach(visit);
  }

  private async refresh(sessionIds: string[], evenIfUnchanged: boolean): Promise<void> {
    // Streams that open while the query runs are not among these, and wait for the next one.
    const asked = new Map(sessionIds.map((id) => [id, [...(this.watchers.get(id) ?? [])]]));
    if (asked.size === 0) return;
    const wanted = [...asked].map(([id, group]) => {
      const credentials = group.map(({ caller }) => credentialOf(caller));
      return {
        id,
        seen: Math.min(...group.map(({ version }) => version)),
        tokens: credentials.flatMap(({ tokenHash }) => tokenHash ?? []),
        keys: credentials.flatMap(({ staffKeyHash }) => staffKeyHash ?? []),
        members: credentials.flatMap(({ memberId }) => memberId ?? []),
      };
    });

    for (const news of await this.store.news(wanted, evenIfUnchanged)) {
      const { sessionId, version, state, names } = news;
      const sessions = state === null ? [] : this.takeUpTo(parseToShow(state, names, this.settings.seedKeys));
      for (const watcher of asked.get(sessionId) ?? []) {
        const funds = fundsIn(news, watcher.caller);
        if (!funds) watcher.end();
        // Only the poll repeats a version, since its readings come in order.
        else if (evenIfUnchanged && watcher.version === version) watcher.showFunds(funds, names);
        else for (const session of sessions) watcher.show(session, funds);
      }
    }
  }
}
