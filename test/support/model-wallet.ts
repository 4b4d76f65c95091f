/** A wallet that follows docs/wallet.md, with no I/O. It knows its players by their `playerId`. */
export class ModelWallet {
  balances = new Map();
  /** The body of each call that moved money, or was a credit of 0, by its id. */
  applied = new Map();
  /** The ids of debits that a rollback has named. */
  rolledBack = new Set();
  /** The status of each debit that was refused, by its id. A repeat must not be taken, since nothing would undo it. */
  refused = new Map();

  balanceOf = ({ id }) => this.balances.get(id) ?? 0;

  /** Gives the status and the body. */
  answer(call) {
    const { type, id, playerId, amount } = call;
    const balance = () => ({ balance: this.balances.get(playerId) ?? 0 });
    if (type === 'balance' || this.applied.has(id)) return [200, balance()];
    if (type === 'debit' && this.rolledBack.has(id)) return [403, { message: 'Already rolled back.' }];
    if (type === 'debit' && amount > balance().balance && !this.refused.has(id)) this.refused.set(id, 402);
    if (this.refused.has(id))
      return this.refused.get(id) === 402 ? [402, balance()] : [403, { message: 'Not allowed.' }];

    const undoes =
      type === 'rollback' && this.applied.has(call.debitId) && !this.rolledBack.has(call.debitId);
    const change = { debit: -amount, credit: amount, rollback: undoes ? amount : 0 }[type];
    if (type === 'rollback') this.rolledBack.add(call.debitId);
    this.applied.set(id, call);
    this.balances.set(playerId, balance().balance + change);
    return [200, balance()];
  }
}
