import { Injectable } from '@nestjs/common';
import { SERVICE_ID } from '../../core/identity/caller.js';
import type { Change } from '../../store/writes/change.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { type Claim, DeliveriesStore } from './deliveries.store.js';

/** Stops a webhook whose endpoint is gone or has failed for days. That is logged, so it is a command. */
@Injectable()
export class Disabler {
  constructor(
    private readonly commands: CommandRunner,
    private readonly store: DeliveriesStore,
  ) {}

  /** False if staff or another replica have taken the webhook up since the claim. */
  disable(claim: Claim, cause: 'gone' | 'failing', error: string): Promise<boolean> {
    const { id, from: next } = claim;
    return this.commands.reply({
      decide: async ({ now }) => {
        if (!(await this.store.holds(claim))) return replying(null, false);
        const at = new Date(now).toISOString();
        const entry = logEntry('webhook-disabled', id, {
          details: { cause, next },
          before: { disabledAt: null },
          after: { disabledAt: at },
        });
        const change: Change = {
          conditions: [{ kind: 'webhook-claimed', id, claim: claim.claim }],
          writes: [
            { kind: 'disable-webhook', id, error },
            { ...entry, actorId: SERVICE_ID },
          ],
        };
        return replying(change, true);
      },
    });
  }
}
