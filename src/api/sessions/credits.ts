import { sumOver } from '../../core/analysis/sum-over.js';
import { roundNameOf } from '../../core/books/wallet.js';
import type { Step } from '../../core/play/session-update.js';
import type { OwedCredit } from '../wallets/pass-through.js';
import { creditIdOf } from '../wallets/transaction-ids.js';

/** One for each player with a wallet, if the step settled its round. */
export function creditsOf({ session, events }: Step): OwedCredit[] {
  const { round, walletPlayers } = session;
  if (events.length === 0 || round?.phase !== 'settled') return [];
  return walletPlayers.map(({ playerId, walletId }) => {
    const name = roundNameOf(session.id, round.number);
    const own = round.seats.filter((seat) => seat.playerId === playerId);
    return {
      type: 'credit',
      id: creditIdOf(name, playerId),
      amount: sumOver(own, ({ payout }) => payout ?? 0),
      round: name,
      roundId: round.id,
      tableId: round.tableId,
      playerId,
      walletId,
    };
  });
}
