import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { type Chips, currencyOf, PLAIN_CHIPS } from '../core/books/chips.js';

const SECONDS_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5];

const PLAY_LABELS = ['kind', 'currency', 'brand'];
/** Brands need no registering, and each makes further series. */
const MAX_BRANDS = 200;
const FURTHER_BRANDS = '(other)';

@Injectable()
export class Metrics {
  readonly registry = new Registry();
  readonly requests = this.counter('http_requests_total', 'Requests answered.', [
    'method',
    'route',
    'status',
  ]);
  readonly latency = this.histogram('http_request_duration_seconds', 'Time to answer.', ['method', 'route']);
  private readonly rounds = this.counter('rounds_total', 'Rounds settled.', PLAY_LABELS);
  private readonly wagered = this.counter(
    'chips_wagered_total',
    'Chips staked in settled rounds.',
    PLAY_LABELS,
  );
  private readonly paid = this.counter('chips_paid_total', 'Chips paid out, stakes included.', PLAY_LABELS);
  readonly retries = this.counter('command_retries_total', 'Commands decided again after losing a race.');
  readonly timerLag = this.histogram('timer_lag_seconds', 'How late a timer acted.');
  private readonly brands = new Set<string>();

  constructor() {
    // A counter that appears with its first use shows no rise for that use.
    for (const counter of [this.rounds, this.wagered, this.paid])
      for (const chips of PLAIN_CHIPS) counter.inc(this.labelsOf(chips, null), 0);
    this.gauge('resident_memory_bytes', 'Memory in use by the process.', () => process.memoryUsage.rss());
  }

  countRound(chips: Chips, brand: string | null, seats: { wagered: number; payout: number | null }[]): void {
    const labels = this.labelsOf(chips, brand);
    this.rounds.inc(labels);
    for (const { wagered, payout } of seats) {
      this.wagered.inc(labels, wagered);
      this.paid.inc(labels, payout ?? 0);
    }
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ ...this.named(name, help), collect: () => gauge.set(read()) });
  }

  /** A gauge with one value for each `label`. One that is no longer read goes. */
  gauges(name: string, help: string, label: string, read: () => Iterable<[string, number]>): void {
    const collect = (): void => {
      gauge.reset();
      for (const [key, value] of read()) gauge.set({ [label]: key }, value);
    };
    const gauge: Gauge = new Gauge({ ...this.named(name, help), labelNames: [label], collect });
  }

  counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ ...this.named(name, help), labelNames });
  }

  private labelsOf(chips: Chips, brand: string | null): Record<string, string> {
    const currency = currencyOf(chips);
    const labels: Record<string, string> = currency ? { kind: 'live', currency } : { kind: chips };
    if (brand === null) return labels;
    if (this.brands.size < MAX_BRANDS) this.brands.add(brand);
    return { ...labels, brand: this.brands.has(brand) ? brand : FURTHER_BRANDS };
  }

  histogram(name: string, help: string, labelNames: string[] = []): Histogram {
    return new Histogram({ ...this.named(name, help), labelNames, buckets: SECONDS_BUCKETS });
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `blackjack_${name}`, help, registers: [this.registry] };
  }
}
