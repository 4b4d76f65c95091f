import { Problem } from '../problems/problem.js';

/** `Act-As` names nobody. The pointer tells this from the route's own 404. */
export class NoSuchMember extends Problem {
  constructor() {
    super('not-found', 'Act-As names no player, or one that was erased. POST /v1/players creates one.', {
      errors: [{ pointer: '/Act-As', detail: 'names no player' }],
    });
  }
}
