import { Injectable } from '@nestjs/common';
import type { Player } from '../../core/play/circumstances.js';
import { newId } from '../../store/database/ids.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { notingOf } from './debits.js';
import { holderOf } from './wallet-call.js';
import { WalletClient } from './wallet-client.js';

/** Asks wallets what their players have. */
@Injectable()
export class Balances {
  constructor(
    private readonly client: WalletClient,
    private readonly commands: CommandRunner,
  ) {}

  /**
   * Null if there is no wallet to ask or it fails: a player must still be able to see its limits and finish its
   * rounds. The idempotency key `keyId` keeps the answer.
   */
  async ask(player: Player | null, keyId?: string): Promise<number | null> {
    const holder = holderOf(player);
    if (!holder || !player || player.erased) return null;
    const answer = await this.client.call(holder, { type: 'balance', id: newId() });
    if (answer.result !== 'done') return null;
    const { balance } = answer;
    const known = player.account.balance;
    // A word that came meanwhile, with a debit or a credit, is the newer one.
    if (keyId || balance !== known)
      await this.commands.write({ ...notingOf(holder, balance), unlessChangedFrom: known, keyId });
    return balance;
  }
}
