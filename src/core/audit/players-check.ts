import { arePlayChips, type Chips, type ChipsFields, chipsOf, PLAY_CHIPS } from '../books/chips.js';
import type { RoundRecord } from '../engine/record.js';
import { attempt } from './checks.js';
import { showId } from './difference.js';
import type { JournalEntry, LedgerLine, LoggedAction } from './journal-entry.js';

/** A sign-up is not in the operator log. All that the journal has of it is the grant of its play chips. */
type Creation = Chips | 'signed-up';

interface Grant {
  index: number;
  amount: number;
}

export interface PlayersProgress {
  creations: [playerId: string, Creation][];
  unloggedGrants: [playerId: string, Grant][];
  /** Of the players that have one. */
  brands?: [playerId: string, string][];
  walletIds?: [playerId: string, string][];
}

/** What a record says of a player's chips and brand. */
export interface Claim {
  chips: Chips;
  brand: string | null;
  /** A round does not say. */
  walletId?: string | null;
}

/** A record from before there were brands has none. */
export const claimOf = (record: Partial<ChipsFields & Pick<Claim, 'brand'>>): Claim => ({
  chips: chipsOf(record),
  brand: record.brand ?? null,
});

const describe = ({ chips, brand, walletId }: Claim): string =>
  `${showId(chips)}${brand === null ? '' : ` of the brand ${showId(brand)}`}${walletId ? ` with the wallet ${showId(walletId)}` : ''}`;

interface Appearance {
  roundId: string;
  playerId: string;
  claim: Claim;
}

/** Learns from the signed journal which chips, brand and wallet each player has, and holds every other record against that. */
export class PlayersCheck {
  private readonly creations: Map<string, Creation>;
  private readonly brands: Map<string, string>;
  private readonly walletIds: Map<string, string>;
  /** Grants to live players whose entry of the operator log, which comes next, has not yet been read. */
  private readonly unloggedGrants: Map<string, Grant>;
  /** In a converted history, a clock that stepped back can put a round before its player's creation. */
  private readonly beforeCreation = new Map<string, Appearance>();

  constructor(
    progress: PlayersProgress | undefined,
    private readonly onFault: (message: string) => void,
  ) {
    this.creations = new Map(progress?.creations);
    this.brands = new Map(progress?.brands);
    this.walletIds = new Map(progress?.walletIds);
    this.unloggedGrants = new Map(progress?.unloggedGrants);
  }

  get progress(): PlayersProgress {
    return {
      creations: [...this.creations],
      unloggedGrants: [...this.unloggedGrants],
      brands: [...this.brands],
      walletIds: [...this.walletIds],
    };
  }

  get ids(): Iterable<string> {
    return this.creations.keys();
  }

  walletOf(playerId: string): string | null {
    return this.walletIds.get(playerId) ?? null;
  }

  creationOf(playerId: string): Claim | undefined {
    const creation = this.creations.get(playerId);
    const brand = this.brands.get(playerId) ?? null;
    return creation && { chips: creation === 'signed-up' ? PLAY_CHIPS : creation, brand };
  }

  add({ index, type, data }: JournalEntry): void {
    if (!data) return;
    if (type === 'round') this.addRound(data);
    else if (type === 'transfer') this.addTransfer(data, index);
    else this.addAction(data, index);
  }

  addRound(round: RoundRecord): void {
    // A malformed round fails its own checks.
    let playerIds: string[] = [];
    attempt(() => ((playerIds = round.seats.map(({ playerId }) => playerId)), null));
    for (const playerId of new Set(playerIds)) {
      const claim = this.claimIn(round, playerId);
      const appearance = { roundId: round.id, playerId, claim };
      if (this.creations.has(playerId)) this.judge(appearance);
      else this.beforeCreation.set(`${playerId} ${describe(claim)}`, appearance);
    }
  }

  /** Reports what is still unexplained. A grant from `index` on may have its log entry beyond what was read. */
  finish(index: number): void {
    for (const appearance of this.beforeCreation.values()) this.judge(appearance);
    for (const [playerId, grant] of this.unloggedGrants)
      if (grant.index < index) this.reportGrant(playerId, grant);
  }

  /** Gives the fault, if a player's chips, brand and wallet are not those that it was created with. */
  check(playerId: string, claim: Claim): string | null {
    const why = this.whyNot(playerId, claim);
    const but = this.creations.has(playerId) ? `is ${describe(claim)}, but ` : '';
    return why && `player ${showId(playerId)} ${but}${why}`;
  }

  /** A tournament's round says whether its player is live, and not in which currency. */
  private claimIn(round: RoundRecord, playerId: string): Claim {
    const claim = claimOf(round);
    if (!round.tournamentId || claim.chips !== 'live') return claim;
    const chips = this.creationOf(playerId)?.chips;
    return chips && !arePlayChips(chips) ? { ...claim, chips } : claim;
  }

  private whyNot(playerId: string, claim: Claim): string | null {
    const creation = this.creationOf(playerId);
    if (!creation) return 'has no creation in the journal';
    const { chips, brand } = creation;
    const walletId = claim.walletId === undefined ? undefined : this.walletOf(playerId);
    return chips === claim.chips && brand === claim.brand && walletId === claim.walletId
      ? null
      : `was created ${describe({ chips, brand, walletId })}`;
  }

  private judge({ roundId, playerId, claim }: Appearance): void {
    const why = this.whyNot(playerId, claim);
    if (why)
      this.onFault(
        `round ${showId(roundId)} is ${describe(claim)}, but its player ${showId(playerId)} ${why}`,
      );
  }

  private addTransfer({ playerId, sequence, type, amount }: LedgerLine, index: number): void {
    if (type !== 'grant') return;
    const creation = this.creations.get(playerId);
    if (!creation && sequence === 1) this.creations.set(playerId, 'signed-up');
    if (!creation || creation === 'signed-up' || arePlayChips(creation)) return;
    const earlier = this.unloggedGrants.get(playerId);
    if (earlier) this.reportGrant(playerId, earlier);
    this.unloggedGrants.set(playerId, { index, amount });
  }

  private addAction({ action, subjectId, details }: LoggedAction, index: number): void {
    const logged = (details ?? {}) as ChipsFields & { type?: unknown; walletId?: string | null };
    if (action === 'transfer' && logged.type === 'grant') this.unloggedGrants.delete(subjectId);
    if (action !== 'player-created') return;
    const [known, { chips, brand }] = [this.creations.get(subjectId), claimOf(logged)];
    // A player that staff create with play chips has its grant first.
    if (known && !(known === 'signed-up' && arePlayChips(chips)))
      return this.onFault(`entry ${index}: player ${showId(subjectId)} is created a second time`);
    this.creations.set(subjectId, chips);
    if (brand !== null) this.brands.set(subjectId, brand);
    if (logged.walletId) this.walletIds.set(subjectId, logged.walletId);
  }

  private reportGrant(playerId: string, { index, amount }: Grant): void {
    this.onFault(
      `entry ${index}: live player ${showId(playerId)} got a grant of ${showId(amount)} that no staff made, as only a refill of play chips may be`,
    );
  }
}
