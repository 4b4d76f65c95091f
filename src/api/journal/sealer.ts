import { randomBytes } from 'node:crypto';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import {
  actionHash,
  leafOf,
  type LedgerLine,
  type LoggedAction,
  transferHash,
} from '../../core/audit/journal-entry.js';
import { Frontier, leafHash } from '../../core/audit/merkle.js';
import { sha256OfText } from '../../core/engine/sha256.js';
import { Log } from '../../runtime/log.js';
import { Metrics } from '../../runtime/metrics.js';
import { Repeater } from '../../runtime/repeater.js';
import { Settings } from '../../runtime/settings.js';
import { JournalProgress } from '../health/journal-progress.js';
import { type Data, HistoryReader } from './history-reader.js';
import { JournalStore, type PendingRow, TILE_WIDTH, type TreeNode } from './journal.store.js';

const ENTRIES_A_STEP = 2000;
const SALT_BYTES = 16;

function hashed({ type, hash }: PendingRow, data: Data | null): { hash: string; salt?: string } {
  if (hash) return { hash };
  const salt = randomBytes(SALT_BYTES).toString('hex');
  // A row that was removed before it was sealed still gets its entry, for an audit to find.
  if (!data) return { salt, hash: sha256OfText(salt) };
  return {
    salt,
    hash:
      type === 'transfer'
        ? transferHash({ ...(data as LedgerLine), salt })
        : actionHash({ ...(data as LoggedAction), salt }),
  };
}

/** Numbers what has committed and extends the tree. Every replica tries; of two that read the same, one writes. */
@Injectable()
export class Sealer implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;
  /** Each is told the size after every step, and Infinity when the service stops. */
  private readonly listeners = new Set<(size: number) => void>();
  private size = 0;
  private waitedMs = 0;

  constructor(
    private readonly store: JournalStore,
    private readonly history: HistoryReader,
    private readonly progress: JournalProgress,
    { waits }: Settings,
    metrics: Metrics,
    log: Log,
  ) {
    this.repeater = new Repeater('sealing the journal', waits.sealingPauseMs, log, () => this.sealSome());
    metrics.gauge('journal_entries', 'Entries that have an index.', () => this.size);
    metrics.gauge(
      'journal_lag_seconds',
      'The age of the oldest entry that waited for one.',
      () => this.waitedMs / 1000,
    );
  }

  onApplicationBootstrap(): void {
    this.progress.start();
    this.repeater.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.repeater.stop();
    this.announce(Infinity);
  }

  /** Resolves when there is an entry at `index`, when the time is up, or when the signal or the service ends. */
  waitFor(index: number, timeMs: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.listeners.delete(listener);
        resolve();
      };
      const listener = (size: number): void => void (size > index && end());
      const timer = setTimeout(end, timeMs);
      signal.addEventListener('abort', end);
      this.listeners.add(listener);
      listener(this.size);
    });
  }

  /** Gives true if more may be waiting. */
  async sealSome(): Promise<boolean> {
    const started = performance.now();
    const { size, rows, waitedMs } = await this.store.pending(ENTRIES_A_STEP);
    this.waitedMs = waitedMs;
    this.progress.saw(size, rows.length);
    const sealed = rows.length > 0 && (await this.seal(size, rows));
    this.announce(sealed ? size + rows.length : size);
    if (!sealed || rows.length < ENTRIES_A_STEP) return false;
    await this.store.giveWay((performance.now() - started) / 3);
    return true;
  }

  private announce(size: number): void {
    this.size = size;
    for (const listener of this.listeners) listener(size);
  }

  private async seal(size: number, rows: PendingRow[]): Promise<boolean> {
    const dataOf = await this.history.read(rows.filter(({ hash }) => !hash));
    const entries = rows.map((row) => ({ id: row.id, ...hashed(row, dataOf(row)) }));
    const leaves = entries.map(({ hash }, place) => leafHash(leafOf({ type: rows[place].type, hash })));
    return this.store.seal(size, entries, await this.nodesCompleted(0, size, leaves));
  }

  /** The nodes above a level that holds `count` hashes and gains these. */
  private async nodesCompleted(level: number, count: number, added: string[]): Promise<TreeNode[]> {
    const [tile, filled] = [Math.floor(count / TILE_WIDTH), count % TILE_WIDTH];
    if (filled + added.length < TILE_WIDTH) return [];
    const hashes = [...(await this.store.tile(level, tile)).slice(0, filled), ...added];
    const roots: string[] = [];
    while (hashes.length >= TILE_WIDTH) roots.push(Frontier.over(hashes.splice(0, TILE_WIDTH)).root);
    const nodes = roots.map((hash, place) => ({ level: level + 1, position: tile + place, hash }));
    return [...nodes, ...(await this.nodesCompleted(level + 1, tile, roots))];
  }
}
