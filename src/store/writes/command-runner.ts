import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { credentialOf } from '../../core/identity/caller.js';
import { NoSuchMember } from '../../core/identity/no-such-member.js';
import { WrongCredential } from '../../core/identity/wrong-credential.js';
import { CURRENT } from '../../core/play/current.js';
import { Problem } from '../../core/problems/problem.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { Metrics } from '../../runtime/metrics.js';
import { Settings } from '../../runtime/settings.js';
import { type Change, type Commit, type Committed, writing } from './change.js';
import { Committer } from './committer.js';
import { fingerprintOf, KEY_LIFETIME_MS, type KeptReply, keyIdIn } from './idempotency.js';
import { Loader, type Snapshot } from './loader.js';
import { type Origin, toCommit } from './to-commit.js';
import type { Write } from './write.js';

const MAX_ATTEMPTS = 20;
const NOTHING_COMMITTED: Committed = { balance: null, allowance: null, sequence: null, entryAt: null };

export interface Decision<Reply> {
  /** Null if there is nothing to write. */
  change: Change | null;
  /** It only prepares for the request's effect, so the idempotency key stays unused. */
  provisional?: true;
  /** What an idempotency key must keep, besides the funds, for the reply to be given again. */
  keep?(): string;
  /** Runs once, when the change is durable. */
  finish(committed: Committed): Reply;
}

export interface Command<Reply> extends Origin {
  /** The snapshot's player, unless a player is asking. The reply can show its funds. */
  playerId?: string;
  sessionId?: string;
  /** What the snapshot probably is. It is tried first, in place of a load. */
  guess?: Snapshot;
  keepKeyForGood?: boolean;
  /** By default a player has its own, and all staff share one, so that a retry with another staff key is known. */
  keySpace?: string;
  /** Its reply is kept encrypted, and is given again only to the credential that asked for it. */
  showsSecret?: boolean;
  /** Refuses a caller that may not even hear a stored reply. */
  admit?(snapshot: Snapshot): void;
  /** Refuses, or says what to write. It has no effect of its own, and may be asked again. */
  decide(snapshot: Snapshot): Decision<Reply> | Promise<Decision<Reply>>;
  /** Gives the first reply again. By default that is the JSON that was kept. */
  replay?(kept: KeptReply, snapshot: Snapshot): Promise<Reply>;
}

export interface Outcome<Reply> {
  reply: Reply;
  replayed: boolean;
}

type Key = Commit['key'];

function keyOf({ request, dto, keepKeyForGood, keySpace, showsSecret }: Command<unknown>): Key {
  if (request?.key === undefined) return undefined;
  return {
    id: keyIdIn(request, keySpace) as string,
    fingerprint: fingerprintOf(request, dto, showsSecret),
    lifetimeMs: keepKeyForGood ? undefined : KEY_LIFETIME_MS,
  };
}

/** Load, decide, commit: the one path of every request, timer and member of staff that changes anything. */
@Injectable()
export class CommandRunner {
  /** Not a Set, whose outgrown tables keep old replies alive until a full garbage collection, and cost 5% of play's rate. */
  private readonly underWay: Promise<unknown>[] = [];

  constructor(
    private readonly loader: Loader,
    private readonly committer: Committer,
    private readonly metrics: Metrics,
    private readonly settings: Settings,
  ) {
    metrics.gauge('queued_commands', 'Loads and commits waiting for a batch.', () => this.waiting);
  }

  get isIdle(): boolean {
    return this.underWay.length === 0;
  }

  get waiting(): number {
    return this.loader.waiting + this.committer.waiting;
  }

  async run<Reply>(command: Command<Reply>): Promise<Outcome<Reply>> {
    const running = this.runToEnd(command);
    this.underWay.push(running);
    try {
      return await running;
    } finally {
      void this.underWay.splice(this.underWay.indexOf(running), 1);
    }
  }

  /** For a command that takes no idempotency key. */
  async reply<Reply>(command: Command<Reply>): Promise<Reply> {
    return (await this.run(command)).reply;
  }

  /** Writes what rests on nothing. */
  write(...writes: Write[]): Promise<void> {
    return this.reply({ decide: () => ({ change: writing(...writes), finish() {} }) });
  }

  /** Resolves when the commands that are under way now have ended. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.underWay);
  }

  private async runToEnd<Reply>(command: Command<Reply>): Promise<Outcome<Reply>> {
    const key = keyOf(command);
    const { playerId, sessionId, guess } = command;
    try {
      const outcome = guess && (await this.attempt(command, key, guess));
      if (outcome) return outcome;
    } catch (error) {
      // The guess may be out of date, so only a fresh load can refuse.
      if (!(error instanceof Problem)) throw error;
    }

    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const { tokenHash, staffKeyHash, memberId } = credentialOf(command.request?.caller);
      const snapshot = await this.loader.load({
        tokenHash,
        staffKeyHash,
        playerId: memberId ?? playerId,
        sessionId,
        keyId: key?.id,
      });
      if ((tokenHash && !snapshot.player) || snapshot.keyEnded) throw new WrongCredential();
      if (memberId && (!snapshot.player || snapshot.player.erased)) throw new NoSuchMember();
      const outcome = await this.attempt(command, key, snapshot).catch(async (error: unknown) => {
        // A decision that reads more than its snapshot may have met the effect of its own duplicate.
        const mayBeRepeat = error instanceof Problem && key && !snapshot.kept && !sessionId;
        if (mayBeRepeat && (await this.loader.load({ keyId: key.id })).kept) return null;
        throw error;
      });
      if (outcome) return outcome;
      this.metrics.retries.inc();
      // Jitter keeps the losers of a race from meeting again.
      if (attempt > 1) await sleep(Math.random() * attempt * 2);
    }
    throw new UnavailableError('too many requests competed for one session or account');
  }

  /** Gives null if the snapshot turned out to be stale. */
  private async attempt<Reply>(
    command: Command<Reply>,
    key: Key,
    snapshot: Snapshot,
  ): Promise<Outcome<Reply> | null> {
    // `current` may have moved on since the first reply. The replay finds that reply's own session, and judges by it.
    if (!snapshot.kept || command.sessionId !== CURRENT) command.admit?.(snapshot);
    if (snapshot.kept) {
      if (snapshot.kept.fingerprint === key?.fingerprint)
        return { reply: await this.replay(command, key.id, snapshot.kept, snapshot), replayed: true };
      throw new Problem(
        'idempotency-key-reused',
        'That Idempotency-Key was used for another request. Send a new key.',
      );
    }

    const decision = await command.decide(snapshot);
    const used = decision.provisional ? undefined : key;
    // The key is kept even if nothing else is, or a late retry could undo what others have done since.
    const change = decision.change ?? (used && writing());
    const keeping = used && { reply: this.toKeep(command, used.id, decision.keep?.()), ...used };
    const committed = change
      ? await this.committer.commit(toCommit(change, command, snapshot, keeping))
      : NOTHING_COMMITTED;
    return committed === 'stale' ? null : { reply: decision.finish(committed), replayed: false };
  }

  private toKeep({ showsSecret }: Command<unknown>, keyId: string, reply?: string): string | undefined {
    return reply && showsSecret ? this.settings.seedKeys.encrypt(reply, keyId) : reply;
  }

  private async replay<Reply>(
    command: Command<Reply>,
    keyId: string,
    kept: KeptReply,
    snapshot: Snapshot,
  ): Promise<Reply> {
    if (command.replay) return command.replay(kept, snapshot);
    const [stored, { seedKeys }] = [kept.reply as string, this.settings];
    if (!command.showsSecret) return JSON.parse(stored) as Reply;
    if (seedKeys.canDecrypt(stored)) return JSON.parse(seedKeys.decrypt(stored, keyId)) as Reply;
    throw new Problem(
      'idempotency-key-reused',
      'That request took effect, but SEED_KEY has changed, so its secret cannot be shown again. Make another with a new key.',
    );
  }
}
