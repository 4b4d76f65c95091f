import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type Change, parseWallet, type Wallet } from './change.js';
import { Committer } from './committer.js';
import { UnavailableError } from '../database/database-error.js';
import { Loader, type LoadQuery, type Snapshot } from './loader.js';
import type { Call } from '../http/caller.js';
import { fingerprint, KEY_LIFETIME_MS, requireValidKey } from '../http/idempotency.js';
import { Metrics } from '../runtime/metrics.js';
import { Problem } from '../problems/problem.js';

const MAX_ATTEMPTS = 20;

export interface Decision<Draft> {
  change: Change;
  /** The reply, as far as it is known before the commit. This is what an idempotency key stores. */
  draft: Draft;
  /** The round that the reply shows, as JSON. It has an `id` if it is stored for good as exactly this text. */
  round?: { record: string; id?: string };
  afterCommit?(): void;
}

export interface Command<Subject, Draft, Reply> {
  /** The request, for a command that takes an idempotency key. */
  request?: { call: Call; dto?: object; keepKeyForGood?: boolean };
  load: LoadQuery;
  /** Finds what the command is about, or refuses because the caller cannot see it. */
  find(snapshot: Snapshot): Subject;
  /** Refuses, or says what to write. It has no effect of its own, and may be asked again. */
  decide(subject: Subject, now: number): Decision<Draft> | Promise<Decision<Draft>>;
  finish(draft: Draft, wallet: Wallet | null, record: string | null): Reply;
}

/** Load, decide, commit: the one path by which chips move and sessions change. */
@Injectable()
export class CommandRunner {
  constructor(
    private readonly loader: Loader,
    private readonly committer: Committer,
    private readonly metrics: Metrics,
  ) {}

  async run<Subject, Draft, Reply>(command: Command<Subject, Draft, Reply>): Promise<Reply> {
    const { request } = command;
    const key = request && requireValidKey(request.call.request);
    const keyed = key && {
      caller: request.call.caller.id,
      key,
      fingerprint: fingerprint(request.call.request, request.dto),
    };
    const load = (): Promise<Snapshot> =>
      this.loader.load({ ...command.load, key, caller: request?.call.caller.id });

    let snapshot = request?.call.snapshot ?? (await load());
    for (let attempt = 1; ; attempt++) {
      const subject = command.find(snapshot);
      if (keyed && snapshot.reply) {
        if (snapshot.reply.fingerprint !== keyed.fingerprint) {
          throw new Problem(
            'idempotency-key-reused',
            'That Idempotency-Key was used for another request. Send a new key.',
          );
        }
        request.call.reply.header('idempotent-replayed', 'true');
        const { draft, wallet, record } = snapshot.reply;
        return command.finish(JSON.parse(draft) as Draft, parseWallet(wallet), record);
      }

      const decision = await command.decide(subject, snapshot.now);
      const { change, draft, round } = decision;
      if (keyed) {
        const expiresAt = request.keepKeyForGood
          ? null
          : new Date(snapshot.now + KEY_LIFETIME_MS).toISOString();
        const { caller, key, fingerprint } = keyed;
        const record = round?.id ? undefined : round?.record;
        change.key = {
          caller,
          key,
          fingerprint,
          draft: JSON.stringify(draft),
          record,
          roundId: round?.id,
          expiresAt,
        };
      }
      const result = await this.committer.commit(change);
      if (result !== 'conflict') {
        decision.afterCommit?.();
        return command.finish(draft, result.wallet, round?.record ?? null);
      }

      if (attempt === MAX_ATTEMPTS)
        throw new UnavailableError('too many requests competed for one session or wallet');
      this.metrics.retries.inc();
      // Jitter keeps the losers of a race from meeting again.
      if (attempt > 1) await sleep(Math.random() * attempt * 2);
      snapshot = await load();
    }
  }
}
