import { attempt, checkCards, checkSeed, type Deal, dealOf } from './checks.js';
import { showId } from './difference.js';
import type { ExportedRound } from './receipt.js';

export interface ShoeId {
  sessionId: string;
  number: number;
}

export interface SecretShoe extends ShoeId {
  serverSeedHash: string;
  /** A stacked round has no deal to check, but its seed is owed all the same. */
  rounds: { id: string; deal: Deal | null }[];
}

export const keyOfShoe = ({ sessionId, number }: ShoeId): string => `${sessionId} ${number}`;

/** Keeps what is needed to check the cards of pending rounds once their seed is out. */
export class SecretShoes {
  /** How many pending rounds have since passed. */
  verified = 0;
  private readonly shoes: Map<string, SecretShoe>;

  constructor(
    shoes: SecretShoe[],
    private readonly onFault: (message: string) => void,
  ) {
    this.shoes = new Map(structuredClone(shoes).map((shoe) => [keyOfShoe(shoe), shoe]));
  }

  get all(): SecretShoe[] {
    return [...this.shoes.values()];
  }

  has({ sessionId, shoe }: ExportedRound): boolean {
    return this.shoes.has(keyOfShoe({ sessionId, number: shoe.number }));
  }

  /** Takes a round that has passed its own checks. */
  add(round: ExportedRound): void {
    const { sessionId, id } = round;
    const { number, serverSeedHash, serverSeed } = round.shoe;
    if (serverSeed) return this.reveal({ sessionId, number }, serverSeed);
    const key = keyOfShoe({ sessionId, number });
    const shoe = this.shoes.get(key) ?? { sessionId, number, serverSeedHash, rounds: [] };
    shoe.rounds.push({ id, deal: round.stacked ? null : dealOf(round) });
    this.shoes.set(key, shoe);
  }

  reveal(shoeId: ShoeId, serverSeed: string): void {
    const key = keyOfShoe(shoeId);
    const shoe = this.shoes.get(key);
    if (!shoe) return;
    this.shoes.delete(key);
    const { serverSeedHash, rounds } = shoe;
    for (const { id, deal } of rounds) {
      const fault = attempt(
        () => checkSeed(serverSeed, serverSeedHash) ?? (deal && checkCards(deal, serverSeed)),
      );
      if (fault) this.onFault(`round ${showId(id)} failed now that its seed is out: ${fault}`);
      else if (deal) this.verified++;
    }
  }
}
