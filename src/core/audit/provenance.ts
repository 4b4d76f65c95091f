// What format 3 adds to a receipt. A hash shows only that it has not changed, so these say whether it is all there.
import { PUBLISHED_PAYTABLES } from '../engine/paytables.js';
import { hasProvenance, type RecordedEvent } from '../engine/record.js';
import type { Paytables } from '../engine/side-bets.js';
import { difference, mismatch, show } from './difference.js';
import type { ExportedRound } from './receipt-format.js';

const MOVERS = ['tokenId', 'keyId', 'automaticBecause'] as const;

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';

function moversAllowed(event: RecordedEvent): (typeof MOVERS)[number][] {
  if (event.type === 'action' && event.automatic) return ['automaticBecause'];
  return event.type === 'bet' || event.type === 'action' ? ['tokenId', 'keyId'] : [];
}

function checkMovers(round: ExportedRound): string | null {
  for (const [index, event] of round.events.entries()) {
    const allowed = hasProvenance(round) ? moversAllowed(event) : [];
    const named = MOVERS.filter((name) => event[name] !== undefined);
    const fits =
      named.length === Math.min(1, allowed.length) &&
      named.every((name) => allowed.includes(name) && isText(event[name]));
    if (!fits) {
      const found = Object.fromEntries(named.map((name) => [name, event[name]]));
      return `events[${index}]: expected ${allowed.join(' or ') || `none of ${MOVERS.join(', ')}`}, found ${show(found)}`;
    }
  }
  return null;
}

/** Otherwise a service could write lower odds into just the rounds that won. */
function checkPaytables({ sideBets, paytables = {} }: ExportedRound['table']): string | null {
  for (const type of sideBets) {
    const stated = paytables[type];
    const isStated = ({ [type]: odds }: Paytables): boolean =>
      !difference(type, odds, stated) && !difference(type, stated, odds);
    if (!stated || !PUBLISHED_PAYTABLES.some(isStated))
      return `table.paytables.${type}: expected published odds, found ${show(stated)}; if they are new, update blackjack`;
  }
  return null;
}

/** The older formats would leave these fields unhashed, so their rounds may have none. */
export function checkProvenance(round: ExportedRound): string | null {
  const { release, table, formatVersion } = round;
  if (hasProvenance(round)) {
    if (!isText(release)) return mismatch('release', 'a version', release);
    // The hash has the round's currency only as the table's.
    const currency = (!round.sandbox && !round.tournamentId && table.currency) || undefined;
    return difference('currency', currency, round.currency) ?? checkPaytables(table) ?? checkMovers(round);
  }
  const none = {
    release: undefined,
    currency: undefined,
    tournamentId: undefined,
    table: { currency: undefined, paytables: undefined },
  };
  return difference(`in format ${formatVersion}, round`, none, round) ?? checkMovers(round);
}
