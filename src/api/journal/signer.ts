import assert from 'node:assert';
import { Injectable } from '@nestjs/common';
import { checkpointText } from '../../core/audit/checkpoint.js';
import { Frontier } from '../../core/audit/merkle.js';
import { Problem } from '../../core/problems/problem.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { Log } from '../../runtime/log.js';
import type { SigningKey } from '../../runtime/secrets/signing-key.js';
import { Settings } from '../../runtime/settings.js';
import { onBehalfOf } from '../../store/database/read-shares.js';
import { JournalStore } from './journal.store.js';
import { TreeReader } from './tree-reader.js';

export interface Signed {
  frontier: Frontier;
  note: string;
}

/** Signs a checkpoint when one is asked for. Ed25519 is deterministic, so all replicas give the same for a size. */
@Injectable()
export class Signer {
  private last: Signed | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: JournalStore,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  get key(): SigningKey {
    assert(this.settings.signingKey, 'every service starts with a signing key');
    return this.settings.signingKey;
  }

  /** A checkpoint over at least what is sealed now. */
  async current(): Promise<Signed> {
    const earlier = this.last;
    const { size } = await this.store.head();
    // One at a time, so that each extends the one before.
    const signed = this.turn.then(() => {
      const { last } = this;
      // A larger one serves if it was signed meanwhile. If it is older, the journal has shrunk.
      const serves = last && (last === earlier ? last.frontier.size === size : last.frontier.size >= size);
      // Everybody waits for this signing, so it must not wait for one caller's share of the pool.
      return serves ? last : onBehalfOf(undefined, () => this.sign());
    });
    this.turn = signed.catch(() => {});
    return signed;
  }

  /** The root is built on the last one that this replica signed, and must be the stored tree's too. */
  private async sign(): Promise<Signed> {
    const { key } = this;
    const before = this.last?.frontier ?? new Frontier();
    const size = await this.store.sizeToSign();
    const tree = new TreeReader(this.store);
    const frontier = await tree.extend(before, size);
    if (size < before.size || frontier.root !== (await tree.hashOf([0, size]))) {
      this.log.error({ signedSize: before.size, size }, 'the stored journal contradicts a signed checkpoint');
      throw new Problem(
        'journal-forked',
        `The stored journal contradicts the checkpoint that was signed at size ${before.size}. History was lost or changed.`,
      );
    }
    // Asked last, so that it covers all that was read.
    if (!(await this.store.maySignWith(key)))
      throw new UnavailableError('the database was restored under this replica');
    const note = key.sign(checkpointText({ origin: key.verifier.name, size, root: frontier.root }));
    return (this.last = { frontier, note });
  }
}
