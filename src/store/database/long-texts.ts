import { randomUUID } from 'node:crypto';

const LONG = 200;

/**
 * Carries a query's long parameters past Prisma, which would copy each through JSON and keep it in two debug
 * histories, even with debugging off. Prisma gets a ticket instead, and the pool redeems it.
 * With the two arrays that database.ts empties, this buys 4 to 10% of play's rate, and 5% or more of its p99.
 */
export class LongTexts {
  /** Not a Map, whose outgrown tables would keep the texts alive until a full garbage collection. */
  private held: { ticket: string; text: string }[] = [];

  async lend<Result>(values: unknown[], query: (values: unknown[]) => Promise<Result>): Promise<Result> {
    const lent = values.map((text) => {
      if (typeof text !== 'string' || text.length < LONG) return text;
      const ticket = randomUUID();
      this.held.push({ ticket, text });
      return ticket;
    });
    try {
      return await query(lent);
    } finally {
      this.held = this.held.filter(({ ticket }) => !lent.includes(ticket));
    }
  }

  redeem(values: unknown[]): unknown[] {
    return values.map((value) => this.held.find(({ ticket }) => ticket === value)?.text ?? value);
  }
}
