import { Problem } from '../problems/problem.js';

export const HOW_TO_SIGN_IN = 'Send "Authorization: Bearer <token>"; POST /v1/players gives a token.';

/** A credential was sent, and does not work. */
export class WrongCredential extends Problem {
  constructor(
    detail = 'That credential is wrong, has expired or was ended. Send a working one as "Authorization: Bearer …".',
  ) {
    super('unauthorized', detail);
  }
}
