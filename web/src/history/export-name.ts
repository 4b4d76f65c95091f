import { serviceTime } from '../shell/service.js';
import type { Filter } from './filter.js';

/** A file's name cannot have a colon. */
const stamp = (iso: string): string =>
  iso
    .slice(0, 19)
    .replace(/(T00:00)?:00$/, '')
    .replaceAll(':', '');

/** The end of an id is its random part. */
const shortId = (what: string, id?: string): string | undefined => id && `${what}-${id.slice(-8)}`;

/** Says what the file holds. With no end to its period, that is everything up to now. */
export function exportName(what: string, filter: Filter, format: string): string {
  const { sandbox, currency, playerId, sessionId, hash, tableId, outcome, action, from, to } = filter;
  const now = new Date(serviceTime()).toISOString();
  const parts = [
    what,
    currency ?? (sandbox !== undefined && (sandbox ? 'play' : 'live')),
    shortId('player', playerId),
    shortId('session', sessionId),
    shortId('receipt', hash),
    tableId,
    outcome,
    action,
    from && `from-${stamp(from)}`,
    `until-${stamp(to && to < now ? to : now)}`,
  ];
  return `${parts.filter(Boolean).join('_')}.${format}`;
}
