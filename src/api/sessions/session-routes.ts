import type { Role } from '../http/route.js';
import { SessionDto } from './sessions.dto.js';

/** What the routes under /v1/sessions/{id} have in common. */
export const ON_SESSION = {
  id: { description: "A session's id, or `current`: the open one in which you last sat, bet or acted." },
};

export const SESSION_COMMAND = {
  ...ON_SESSION,
  roles: ['player'] as Role[],
  command: true,
  gives: SessionDto,
};
