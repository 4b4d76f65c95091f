import { EXTERNAL, externalIdIn, MAX_EXTERNAL_ID_LENGTH } from '../../core/identity/player-name.js';
import { isUuid } from '../../store/database/ids.js';
import { ifUnquoted, type Kind, lowerCase, text } from './request-fields.js';

export const MAX_PLAYER_NAME_LENGTH = EXTERNAL.length + MAX_EXTERNAL_ID_LENGTH;
export const externalIdText = text(MAX_EXTERNAL_ID_LENGTH);

/** An id or the prefix may be in any letter case. An external id is kept as typed. */
export function tidyName(name: string): string {
  const [prefix] = /^\s*external:/i.exec(name) ?? [];
  return prefix ? EXTERNAL + name.slice(prefix.length) : lowerCase(name);
}

/** A player's id, or `external:<externalId>`. `PlayersService.idsOf` finds who is meant. */
export const playerName: Kind = {
  schema: { type: 'string', maxLength: MAX_PLAYER_NAME_LENGTH },
  expected: `a player's id, or ${EXTERNAL} and then its externalId`,
  normalise: (value) => (typeof value === 'string' ? tidyName(value) : value),
  accepts: (value) =>
    typeof value === 'string' && (isUuid(value) || externalIdText.accepts(externalIdIn(value))),
  cause: ifUnquoted,
};
