import { InvalidArgumentError } from 'commander';
import { isUuid } from '../store/database/ids.js';

/** A parser for a flag's argument. */
export function playerId(typed: string): string {
  const id = typed.trim().toLowerCase();
  if (!isUuid(id)) throw new InvalidArgumentError("A player's id is a UUID, as GET /v1/players/me gives it.");
  return id;
}
