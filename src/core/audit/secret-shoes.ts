import { attempt, checkCards, checkSeed, type Deal, dealOf } from './checks.js';
import { showId } from './difference.js';
import type { ExportedRound } from './receipt.js';

export interface SecretShoe {
  sessionId: string;
  number: number;
  serverSeedHash: string;
  /** A stacked round has no deal to check, but its seed is owed all the same. */
  rounds: { id: string; deal: Deal | null }[];
}

const keyOf = (sessionId: string, number: number): string => `${sessionId} ${number}`;

/** Keeps what is needed to check the cards of pending rounds once their seed is out. */
export class SecretShoes {
  /** How many pending rounds have since passed. */
  verified = 0;
  private readonly shoes: Map<string, SecretShoe>;

  constructor(
    shoes: SecretShoe[],
    private readonly onFault: (message: string) => void,
  ) {
    this.shoes = new Map(structuredClone(shoes).map((shoe) => [keyOf(shoe.sessionId, shoe.number), shoe]));
  }

  get all(): SecretShoe[] {
    return [...this.shoes.values()];
  }

  has({ sessionId, shoe }: ExportedRound): boolean {
    return this.shoes.has(keyOf(sessionId, shoe.number));
  }

  /** Takes a round that has passed its own checks. */
  add(round: ExportedRound): void {
    const { sessionId, id } = round;
    const { number, serverSeedHash, serverSeed } = round.shoe;
    const key = keyOf(sessionId, number);
    const known = this.shoes.get(key);
    if (serverSeed) return known && this.reveal(known, serverSeed);
    const shoe = known ?? { sessionId, number, serverSeedHash, rounds: [] };
    shoe.rounds.push({ id, deal: round.stacked ? null : dealOf(round) });
    this.shoes.set(key, shoe);
  }

  reveal({ sessionId, number, serverSeedHash, rounds }: SecretShoe, serverSeed: string): void {
    this.shoes.delete(keyOf(sessionId, number));
    for (const { id, deal } of rounds) {
      const fault = attempt(
        () => checkSeed(serverSeed, serverSeedHash) ?? (deal && checkCards(deal, serverSeed)),
      );
      if (fault) this.onFault(`round ${showId(id)} failed now that its seed is out: ${fault}`);
      else if (deal) this.verified++;
    }
  }
}
