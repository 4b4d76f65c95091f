import type { StaffCaller } from '../../core/identity/caller.js';
import { SCOPES } from '../../core/identity/scopes.js';
import { hashCredential } from './credentials.js';

const SCOPES_OF = { operator: SCOPES, auditor: ['read'] } as const;

/** The two keys of the settings. They are compared by their hashes, so the time that takes says nothing about them. */
export class BuiltInKeys {
  private readonly staff: StaffCaller[] = [];

  constructor(keys: Record<keyof typeof SCOPES_OF, string | undefined>) {
    for (const id of ['operator', 'auditor'] as const) {
      const key = keys[id];
      if (!key) continue;
      const credentialHash = hashCredential(key);
      this.staff.push({
        role: 'staff',
        id,
        credentialHash,
        scopes: SCOPES_OF[id],
        named: false,
        expiresAt: null,
      });
    }
  }

  withHash(credentialHash: string): StaffCaller | undefined {
    return this.staff.find((member) => member.credentialHash === credentialHash);
  }

  withId(id: string): StaffCaller | undefined {
    return this.staff.find((member) => member.id === id);
  }
}
