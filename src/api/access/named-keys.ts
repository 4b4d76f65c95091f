import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { StaffCaller } from '../../core/identity/caller.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { CredentialsStore, type WorkingKey } from './credentials.store.js';

const WAIT_FOR_NOTE_MS = 200;
/** Short enough to keep a key's last use up to date. */
const REMEMBER_MS = 30_000;
const MAX_REMEMBERED = 1000;

function callerOf({ id, hash, scopes, expiresAt }: WorkingKey): StaffCaller {
  return { role: 'staff', id, credentialHash: hash, scopes, named: true, expiresAt };
}

/** Finds the staff keys of the database that still work. Only `lately` remembers, so a revocation binds at once. */
@Injectable()
export class NamedKeys {
  private readonly found = new LRUCache<string, Promise<StaffCaller | null>>({
    max: MAX_REMEMBERED,
    ttl: REMEMBER_MS,
    ttlResolution: 0,
  });

  constructor(
    private readonly store: CredentialsStore,
    private readonly commands: CommandRunner,
  ) {}

  /** For a key that was sent, which counts as a use. */
  async withHash(hash: string): Promise<StaffCaller | null> {
    const key = await this.store.keyWithHash(hash);
    if (key?.lastUseIsOld) {
      // Staff can still read while the database takes no writes. The next use tries again.
      const noting = this.commands.write({ kind: 'note-key-use', id: key.id }).catch(() => {});
      await Promise.race([noting, sleep(WAIT_FOR_NOTE_MS)]);
    }
    return key ? callerOf(key) : null;
  }

  /** A key's scopes never change, but it may have ended since: the caller must check that. */
  lately(hash: string): Promise<StaffCaller | null> {
    let key = this.found.get(hash);
    if (!key) {
      key = this.withHash(hash);
      this.found.set(hash, key);
      key.catch(() => this.forget(hash));
    }
    return key;
  }

  remembers(hash: string): boolean {
    return this.found.has(hash);
  }

  forget(hash: string): void {
    this.found.delete(hash);
  }

  async withId(id: string): Promise<StaffCaller | null> {
    const key = await this.store.keyWithId(id);
    return key ? callerOf(key) : null;
  }
}
