import type { StaffCaller, StaffRole } from '../commands/caller.js';
import { hashCredential } from './credentials.js';

/** Keys are compared by their hashes, so the time that a comparison takes says nothing about them. */
export class StaffKeys {
  private readonly staff: StaffCaller[] = [];

  constructor(keys: Record<StaffRole, string | undefined>) {
    for (const role of ['operator', 'auditor'] as const) {
      const key = keys[role];
      if (key) this.staff.push({ role, id: role, credentialHash: hashCredential(key) });
    }
  }

  withHash(credentialHash: string): StaffCaller | undefined {
    return this.staff.find((member) => member.credentialHash === credentialHash);
  }

  withRole(role: string): StaffCaller | undefined {
    return this.staff.find((member) => member.role === role);
  }
}
