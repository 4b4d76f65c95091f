import type { FaultDto } from './reports.dto.js';

const MAX_LISTED = 10_000;

/** The first fault of each player, round and tournament. Beyond the listed ones, repeats are counted too. */
export class Faults {
  count = 0;
  private readonly first = new Map<string, FaultDto>();

  get listed(): FaultDto[] {
    return [...this.first.values()];
  }

  ofPlayer(playerId: string, detail: string | null): void {
    if (detail) this.add(playerId, { playerId, roundId: null, detail });
  }

  ofRound(roundId: string, detail: string | null): void {
    if (detail) this.add(roundId, { playerId: null, roundId, detail });
  }

  ofTournament(id: string, detail: string | null): void {
    if (detail) this.add(id, { playerId: null, roundId: null, detail: `tournament ${id}: ${detail}` });
  }

  private add(id: string, fault: FaultDto): void {
    if (this.first.has(id)) return;
    this.count++;
    if (this.first.size < MAX_LISTED) this.first.set(id, fault);
  }
}
