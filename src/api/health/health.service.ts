import { Injectable } from '@nestjs/common';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import type { HealthDto } from './health.dto.js';
import { HealthStore } from './health.store.js';
import { JournalProgress } from './journal-progress.js';

const REAL_WRITE_EVERY_MS = 1000;
/** Several times what it takes to end a dark connection, which needs nobody's help. */
const LONGEST_JOURNAL_STALL_MS = 30_000;

@Injectable()
export class HealthService {
  private probe: Promise<unknown> | undefined;
  private lastWriteAt = -Infinity;

  constructor(
    private readonly store: HealthStore,
    private readonly journal: JournalProgress,
  ) {}

  /** Probes have no rate limit, so those that arrive together share one query. */
  async readiness(): Promise<HealthDto> {
    this.probe ??= this.tryWriting().finally(() => (this.probe = undefined));
    await this.probe;
    if (this.journal.stalledMs > LONGEST_JOURNAL_STALL_MS) throw new UnavailableError('the journal is stuck');
    return { status: 'ok' };
  }

  private async tryWriting(): Promise<void> {
    const real = performance.now() - this.lastWriteAt > REAL_WRITE_EVERY_MS;
    await this.store.tryWriting(real);
    if (real) this.lastWriteAt = performance.now();
  }
}
