export const EXTERNAL = 'external:';
export const MAX_EXTERNAL_ID_LENGTH = 255;

/** A request names a player by its id, or as `external:<externalId>`. Undefined for an id. */
export const externalIdIn = (name: string): string | undefined =>
  name.startsWith(EXTERNAL) ? name.slice(EXTERNAL.length) : undefined;
