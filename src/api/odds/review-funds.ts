import { Injectable } from '@nestjs/common';
import { isWalletEntry } from '../../core/books/wallet.js';
import { movementsOf } from '../../core/engine/movements.js';
import { playerAt, type RoundRecord } from '../../core/engine/record.js';
import { fundsOf, spendable } from '../../core/play/spending.js';
import { type EntryOfRound, LedgerStore } from '../ledger/ledger.store.js';
import { type Moment, type PastFunds, ReviewFundsStore } from './review-funds.store.js';

function momentsOf(round: RoundRecord, entries: EntryOfRound[]): Moment[] {
  return round.events.flatMap((event, index) => {
    if (event.type !== 'action') return [];
    const playerId = playerAt(round, event.seat);
    const own = entries.filter((entry) => entry.roundId === round.id && entry.playerId === playerId);
    const made = movementsOf(round.events.slice(0, index)).filter(
      ({ seat }) => playerAt(round, seat) === playerId,
    ).length;
    if (own.length < made) return [];
    const most = made < own.length ? own[made].sequence - 1 : null;
    // A decision that staked has its own place in the ledger.
    const least = event.amount > 0 && most !== null ? most : own[made - 1].sequence;
    return { roundId: round.id, decision: event.sequence, playerId, at: event.at, least, most };
  });
}

function spendableAt({ at, balance, wallet, sides, losses }: PastFunds): number {
  const standing = sides && {
    ...sides,
    restrictions: [],
    usage: { ...losses, openRounds: 0, lastRoundAt: null, sitting: null },
  };
  return spendable(fundsOf({ account: { balance, wallet }, standing }, Date.parse(at)));
}

function entrantsChips({ events }: RoundRecord, atStart: number): Map<number, number> {
  const before = (index: number): number =>
    movementsOf(events.slice(0, index)).reduce((chips, { amount }) => chips + amount, atStart);
  return new Map(events.map(({ sequence }, index) => [sequence, before(index)]));
}

/** Works out from the ledger and the operator log what a player could stake at each decision of a settled round. */
@Injectable()
export class ReviewFunds {
  constructor(
    private readonly store: ReviewFundsStore,
    private readonly ledger: LedgerStore,
  ) {}

  /** For each round, by the `sequence` of each decision's event. With `onlyPlayerId`, other players' are left out. */
  async of(rounds: RoundRecord[], onlyPlayerId?: string): Promise<Map<number, number>[]> {
    const past = await this.fromLedger(
      rounds.filter(({ tournamentId }) => !tournamentId),
      onlyPlayerId,
    );
    const funds: Map<number, number>[] = [];
    for (const round of rounds) {
      const own = past.filter(({ roundId }) => roundId === round.id);
      if (round.tournamentId) funds.push(entrantsChips(round, await this.store.entrantsChipsBefore(round)));
      else funds.push(new Map(own.map((each) => [each.decision, spendableAt(each)])));
    }
    return funds;
  }

  private async fromLedger(rounds: RoundRecord[], onlyPlayerId: string | undefined): Promise<PastFunds[]> {
    if (rounds.length === 0) return [];
    const entries = (await this.ledger.ofRounds(rounds.map(({ id }) => id))).filter(
      (entry) => !isWalletEntry(entry) && (!onlyPlayerId || entry.playerId === onlyPlayerId),
    );
    return this.store.at(rounds.flatMap((round) => momentsOf(round, entries)));
  }
}
