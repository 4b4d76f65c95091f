import { setImmediate } from 'node:timers/promises';
import { type Party, Turns } from '../../store/database/turns.js';

const ALL_STAFF: Party = { id: 'staff', kind: 'staff' };

interface Waiting {
  party: Party;
  start(): void;
}

/** Runs work one piece at a time. Staff go first, the others take turns, and a party's own work keeps its order. */
export class Queue {
  private readonly turns = new Turns<Waiting>();
  private isBusy = false;

  get isEmpty(): boolean {
    return !this.turns.next();
  }

  async run<Result>(work: () => Promise<Result>, party = ALL_STAFF): Promise<Result> {
    let waiting!: Waiting;
    await new Promise<void>((start) => {
      this.turns.add((waiting = { party, start }));
      if (!this.isBusy) this.startNext();
    });
    try {
      return await work();
    } finally {
      this.turns.served(party);
      this.turns.delete(waiting);
      // Staff may be about to ask for their next turn, and would else wait for somebody's between any two.
      const mayGoOn = party.kind === 'staff' && !this.isEmpty && this.turns.partiesOf('staff') === 0;
      if (mayGoOn) void setImmediate().then(() => this.startNext());
      else this.startNext();
    }
  }

  private startNext(): void {
    const next = this.turns.nextWithStaffFirst();
    this.isBusy = next !== undefined;
    next?.start();
  }
}
