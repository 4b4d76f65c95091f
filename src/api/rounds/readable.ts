// Whether a stored round has the form that the API promises. Whether it is true is for its verification to say.
import { difference } from '../../core/audit/difference.js';
import { FORMAT_VERSIONS } from '../../core/audit/receipt.js';
import { OUTCOMES } from '../../core/engine/hand.js';
import { ACTIONS } from '../../core/engine/legality.js';
import {
  AUTOMATIC_CAUSES,
  type RecordedEvent,
  type RoundRecord,
  type SeatRecord,
} from '../../core/engine/record.js';
import { BONUS_LINES } from '../../core/engine/variants/spanish-21.js';
import { packRound, unpackRound } from '../../core/history/packed-round.js';

const HASH = /^[0-9a-f]{64}$/;
const TIME = /^\d{4}-\d\d-\d\dT/;

export const isHash = (value: unknown): value is string => typeof value === 'string' && HASH.test(value);
export const isTime = (value: unknown): value is string => typeof value === 'string' && TIME.test(value);
const isAmong = (known: readonly string[], value: string | null | undefined): boolean =>
  value === undefined || known.includes(value as string);

const isKnown = (event: RecordedEvent): boolean =>
  event.type !== 'action' ||
  (isAmong(ACTIONS, event.action) && isAmong(AUTOMATIC_CAUSES, event.automaticBecause));

const isSettled = ({ playerId, net, hands, sideBets }: SeatRecord): boolean =>
  typeof playerId === 'string' &&
  Number.isSafeInteger(net) &&
  hands.every(({ outcome, bonus }) => isAmong(OUTCOMES, outcome) && isAmong(BONUS_LINES, bonus)) &&
  sideBets.every(({ payout }) => payout !== null);

export function whyUnreadable(round: RoundRecord): string | null {
  const { shoe, events, seats, hash, previousHash, formatVersion } = round;
  if (!FORMAT_VERSIONS.includes(formatVersion)) return `there is no receipt format ${formatVersion}`;
  if (![shoe.committedAt, round.startedAt, round.settledAt].every(isTime)) return 'a time cannot be read';
  if (![hash, previousHash ?? hash, shoe.serverSeedHash, shoe.serverSeed ?? hash].every(isHash))
    return 'a hash or a seed is not 32 bytes long';
  if (![round.number, shoe.number, shoe.firstCard].every(Number.isSafeInteger))
    return 'a number cannot be read';
  const unknown = events.find((event) => !isKnown(event));
  if (unknown) return `event ${unknown.sequence} cannot be read`;
  return seats.length > 0 && seats.every(isSettled) ? null : 'a seat lacks its player or its result';
}

const shapeOf = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value, (_, inner: unknown) =>
      typeof inner === 'object' ? inner : inner === undefined ? undefined : typeof inner,
    ),
  );

/** A record that was kept `verbatim` may be any JSON. */
export const whyMisshapen = (round: RoundRecord): string | null =>
  difference('the record', shapeOf(unpackRound(packRound(round))), shapeOf(round));
