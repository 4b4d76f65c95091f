import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Problem } from '../../core/problems/problem.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import type { Decision, Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type ConfirmedDebit, Debits, type PendingDebit } from './debits.js';

/** How a duplicate waits for the request that holds its key: for longer than one debit can take. */
const DUPLICATE = { pauseMs: 100, looks: 60 };

/** The request was not judged: one with the same key may be about to take effect. */
export interface Held {
  held: true;
}

export const HOLDING_BACK: Decision<Held> = {
  change: null,
  provisional: true,
  finish: () => ({ held: true }),
};

/** The request was judged and has not taken effect: the wallet must first give its stake. */
export interface Unpaid {
  debit: PendingDebit;
}

export type Paid<Asked extends Unpaid = Unpaid> = Asked & { debit: ConfirmedDebit };

/** A request, as the commands that it can become. Each first looks up the request's idempotency key. */
export interface PayingCommands<Done, Asked extends Unpaid = Unpaid> {
  run(paid?: Paid<Asked>): Promise<Outcome<Done | Asked | Held>>;
  /** Throws the error, unless the key has a reply. */
  replayOr(error: unknown): Promise<Outcome<Done>>;
}

/** Runs a request whose stake may be in a wallet: one command stores the debit, and after the call another spends it. */
@Injectable()
export class Payments {
  constructor(private readonly debits: Debits) {}

  async run<Done extends object, Asked extends Unpaid>(
    request: CommandRequest,
    commands: PayingCommands<Done, Asked>,
  ): Promise<Outcome<Done>> {
    for (let look = 0; look < DUPLICATE.looks; look++) {
      const { reply, replayed } = await commands.run();
      if ('debit' in reply) return this.pay(request, reply, commands);
      if (!('held' in reply)) return { reply, replayed };
      await sleep(DUPLICATE.pauseMs);
    }
    throw new UnavailableError('a request with the same key is still under way');
  }

  private async pay<Done, Asked extends Unpaid>(
    request: CommandRequest,
    unpaid: Asked,
    commands: PayingCommands<Done, Asked>,
  ): Promise<Outcome<Done>> {
    try {
      return await this.stake({ ...unpaid, debit: await this.debits.confirm(unpaid.debit) }, commands);
    } catch (error) {
      if (request.key === undefined) throw error;
      // A repeat of the request may have taken effect meanwhile, or a commit whose reply was lost.
      return commands.replayOr(error);
    }
  }

  private async stake<Done, Asked extends Unpaid>(
    paid: Paid<Asked>,
    commands: PayingCommands<Done, Asked>,
  ): Promise<Outcome<Done>> {
    const outcome = await commands.run(paid).catch(async (error: unknown) => {
      const cause = error instanceof Problem ? error.code : 'unavailable';
      await this.debits.giveBack(paid.debit, `the move could not be made: ${cause}`);
      throw error;
    });
    if (outcome.replayed) await this.debits.giveBack(paid.debit, 'a repeat of the request made the move');
    return outcome as Outcome<Done>;
  }
}
