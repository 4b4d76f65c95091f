import { Problem } from '../problems/problem.js';

export type StaffRole = 'auditor' | 'operator';
export type Role = 'anyone' | 'player' | StaffRole;

export interface PlayerCaller {
  role: 'player';
  id: string;
  sandbox: boolean;
  credentialHash: string;
}

export interface StaffCaller {
  role: StaffRole;
  id: StaffRole;
  credentialHash: string;
}

export type Caller = PlayerCaller | StaffCaller;

export const HOW_TO_SIGN_IN = 'Send "Authorization: Bearer <token>"; POST /v1/players gives a token.';

/** A credential was sent, and does not work. */
export class WrongCredential extends Problem {
  constructor(detail = `That credential is wrong or was replaced. ${HOW_TO_SIGN_IN}`) {
    super('unauthorized', detail);
  }
}
