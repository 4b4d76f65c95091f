// What one step of paying a tournament writes.
import { type Place, poolOf, referenceOf } from '../../core/books/tournament.js';
import { SERVICE_ID } from '../../core/identity/caller.js';
import type { Change } from '../../store/writes/change.js';
import { logEntry, type OperatorLogRow } from '../../store/writes/operator-log.js';
import type { Write } from '../../store/writes/write.js';
import { type OwedCredit, owingOf } from '../wallets/pass-through.js';
import { creditIdOf } from '../wallets/transaction-ids.js';
import type { Tournament } from './tournament.js';

/** An entrant with its prize, which in a cancelled tournament is 0. */
export interface Payee extends Place {
  walletId: string | null;
}

const dueTo = ({ cancelled, terms }: Tournament, { prize }: Payee): number =>
  cancelled ? terms.entryFee : prize;

/** A wallet that was debited gets a credit even of nothing, as after a lost round. */
export function creditOf(tournament: Tournament, payee: Payee): OwedCredit | null {
  const { playerId, walletId } = payee;
  const { entryFee, tableId } = tournament.terms;
  const amount = dueTo(tournament, payee);
  if (!walletId || amount + entryFee === 0) return null;
  const round = referenceOf(tournament.id);
  return {
    type: 'credit',
    id: creditIdOf(round, playerId),
    amount,
    round,
    roundId: null,
    tableId,
    playerId,
    walletId,
  };
}

function paymentOf(tournament: Tournament, payee: Payee, at: string): Write[] {
  const [amount, credit] = [dueTo(tournament, payee), creditOf(tournament, payee)];
  const [type, reference] = [tournament.cancelled ? 'refund' : 'prize', referenceOf(tournament.id)];
  const entry: Write = { kind: 'move-chips', accountId: payee.playerId, type, amount, reference };
  return [...(amount > 0 ? [entry] : []), ...(credit ? owingOf(credit, at) : [])];
}

function logOf({ id, terms, cancelled, paid, entrants }: Tournament, payees: Payee[]): Write[] {
  const log = (action: OperatorLogRow['action'], details: object): Write => ({
    ...logEntry(action, id, { details }),
    actorId: SERVICE_ID,
  });
  const isLast = paid + payees.length === entrants;
  if (cancelled) return isLast ? [log('tournament-refunded', { entrants })] : [];
  const places = payees.map(({ rank, playerId, chips, roundsLeft, prize }) => ({
    rank,
    playerId,
    chips,
    roundsLeft,
    prize,
  }));
  return [
    ...(places.length > 0 ? [log('tournament-paid', { places })] : []),
    ...(isLast ? [log('tournament-finished', { entrants, pool: poolOf(terms, entrants) })] : []),
  ];
}

/** The chips move with the count of paid entries, on condition of the count before, so nobody is paid twice. */
export function payoutOf(tournament: Tournament, payees: Payee[], at: string): Change {
  const { id, paid } = tournament;
  return {
    conditions: [{ kind: 'tournament-paid', id, entries: paid }],
    writes: [
      { kind: 'pay-entries', id, prizes: payees.map(({ playerId, prize }) => ({ playerId, prize })) },
      ...payees.flatMap((payee) => paymentOf(tournament, payee, at)),
      ...logOf(tournament, payees),
    ],
  };
}
