import { type Chips, type ChipsFields, chipsOf, PLAY_CHIPS } from '../books/chips.js';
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
}

interface Appearance {
  roundId: string;
  playerId: string;
  chips: Chips;
}

/** Learns from the signed journal which chips each player has, and holds every other record against that. */
export class PlayersCheck {
  private readonly creations: Map<string, Creation>;
  /** Grants to live players whose entry of the operator log, which comes next, has not yet been read. */
  private readonly unloggedGrants: Map<string, Grant>;
  /** In a converted history, a clock that stepped back can put a round before its player's creation. */
  private readonly beforeCreation = new Map<string, Appearance>();

  constructor(
    progress: PlayersProgress | undefined,
    private readonly onFault: (message: string) => void,
  ) {
    this.creations = new Map(progress?.creations);
    this.unloggedGrants = new Map(progress?.unloggedGrants);
  }

  get progress(): PlayersProgress {
    return { creations: [...this.creations], unloggedGrants: [...this.unloggedGrants] };
  }

  get ids(): Iterable<string> {
    return this.creations.keys();
  }

  add({ index, type, data }: JournalEntry): void {
    if (!data) return;
    if (type === 'round') this.addRound(data);
    else if (type === 'transfer') this.addTransfer(data, index);
    else this.addAction(data, index);
  }

  addRound(round: RoundRecord): void {
    const chips = chipsOf(round);
    // A malformed round fails its own checks.
    let playerIds: string[] = [];
    attempt(() => ((playerIds = round.seats.map(({ playerId }) => playerId)), null));
    for (const playerId of new Set(playerIds)) {
      const appearance = { roundId: round.id, playerId, chips };
      if (this.creations.has(playerId)) this.judge(appearance);
      else this.beforeCreation.set(`${playerId} ${chips}`, appearance);
    }
  }

  /** Reports what is still unexplained. A grant from `index` on may have its log entry beyond what was read. */
  finish(index: number): void {
    for (const appearance of this.beforeCreation.values()) this.judge(appearance);
    for (const [playerId, grant] of this.unloggedGrants)
      if (grant.index < index) this.reportGrant(playerId, grant);
  }

  /** Gives the fault, if a player's chips are not those that it was created with. */
  checkChips(playerId: string, chips: Chips): string | null {
    const why = this.whyNot(playerId, chips);
    const but = this.creations.has(playerId) ? `is ${chips}, but ` : '';
    return why && `player ${showId(playerId)} ${but}${why}`;
  }

  private whyNot(playerId: string, chips: Chips): string | null {
    const creation = this.creations.get(playerId);
    if (!creation) return 'has no creation in the journal';
    const created = creation === 'signed-up' ? PLAY_CHIPS : creation;
    return created === chips ? null : `was created ${created}`;
  }

  private judge({ roundId, playerId, chips }: Appearance): void {
    const why = this.whyNot(playerId, chips);
    if (why) this.onFault(`round ${showId(roundId)} is ${chips}, but its player ${showId(playerId)} ${why}`);
  }

  private addTransfer({ playerId, sequence, type, amount }: LedgerLine, index: number): void {
    if (type !== 'grant') return;
    const creation = this.creations.get(playerId);
    if (!creation && sequence === 1) this.creations.set(playerId, 'signed-up');
    if (creation !== 'live') return;
    const earlier = this.unloggedGrants.get(playerId);
    if (earlier) this.reportGrant(playerId, earlier);
    this.unloggedGrants.set(playerId, { index, amount });
  }

  private addAction({ action, subjectId, details }: LoggedAction, index: number): void {
    const logged = (details ?? {}) as ChipsFields & { type?: unknown };
    if (action === 'transfer' && logged.type === 'grant') this.unloggedGrants.delete(subjectId);
    if (action !== 'player-created') return;
    const [known, chips] = [this.creations.get(subjectId), chipsOf(logged)];
    // A player that staff create with play chips has its grant first.
    if (!known || (known === 'signed-up' && chips === PLAY_CHIPS)) this.creations.set(subjectId, chips);
    else this.onFault(`entry ${index}: player ${showId(subjectId)} is created a second time`);
  }

  private reportGrant(playerId: string, { index, amount }: Grant): void {
    this.onFault(
      `entry ${index}: live player ${showId(playerId)} got a grant of ${showId(amount)} that no staff made, as only a refill of play chips may be`,
    );
  }
}
