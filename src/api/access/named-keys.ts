import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { StaffCaller } from '../../core/identity/caller.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { CredentialsStore, type WorkingKey } from './credentials.store.js';

const WAIT_FOR_NOTE_MS = 200;

function callerOf({ id, hash, scopes, expiresAt }: WorkingKey): StaffCaller {
  return { role: 'staff', id, credentialHash: hash, scopes, named: true, expiresAt };
}

/** Finds the staff keys of the database that still work. Nothing is remembered, so a revocation binds at once. */
@Injectable()
export class NamedKeys {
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

  async withId(id: string): Promise<StaffCaller | null> {
    const key = await this.store.keyWithId(id);
    return key ? callerOf(key) : null;
  }
}
