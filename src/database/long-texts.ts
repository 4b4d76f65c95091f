import { randomUUID } from 'node:crypto';

const LONG = 200;

/**
 * Carries a query's long parameters past Prisma, which would copy each through JSON and keep it in two debug
 * histories, even with debugging off. Prisma gets a ticket instead, and the pool redeems it.
 */
export class LongTexts {
  private readonly byTicket = new Map<unknown, string>();

  async lend<Result>(values: unknown[], query: (values: unknown[]) => Promise<Result>): Promise<Result> {
    const lent = values.map((value) => {
      if (typeof value !== 'string' || value.length < LONG) return value;
      const ticket = randomUUID();
      this.byTicket.set(ticket, value);
      return ticket;
    });
    try {
      return await query(lent);
    } finally {
      for (const value of lent) this.byTicket.delete(value);
    }
  }

  redeem(values: unknown[]): unknown[] {
    return values.map((value) => this.byTicket.get(value) ?? value);
  }
}
