import { type Message, signedHeaders } from '../../api/outbound/signature.js';
import { type Answer, balanceIn, expectStatus, quote } from './answer.js';
import {
  balanceCall,
  bet,
  type Call,
  creditFor,
  type Debit,
  inWords,
  type Movement,
  rollbackOf,
} from './calls.js';
import type { Endpoint } from './endpoint.js';
import { CannotCheck, Fault } from './findings.js';
import type { CheckWalletOptions } from './options.js';

/** Not a round number, so that a wallet which drops cents shows it. */
const USUAL_STAKE = 130;
/** The most that a check has at stake at once, unless it drains the balance. */
const STAKES_NEEDED = 10;
const MAX_DRAINING_DEBITS = 100;

export type Signer = (message: Message) => Record<string, string>;

function ignoreFinding(error: unknown): void {
  if (!(error instanceof Fault || error instanceof CannotCheck)) throw error;
}

/**
 * One player at the wallet. It keeps to what the service could send, for a wallet that is strict about it: a
 * credit follows a debit, a round has one credit, and no round is left open.
 */
export class TestPlayer {
  stake = USUAL_STAKE;
  /** The debits that may have taken money, and have had no credit or rollback. */
  private readonly open = new Set<Debit>();

  constructor(
    private readonly endpoint: Endpoint,
    private readonly secret: string,
    private readonly options: CheckWalletOptions,
  ) {}

  fitStakeTo(balance: number): void {
    this.stake = Math.min(USUAL_STAKE, Math.floor(balance / STAKES_NEEDED));
  }

  async send(call: Call, sign: Signer = signedHeaders): Promise<Answer> {
    const { playerId, externalId, brand = null, currency, tableId } = this.options;
    const table = call.type === 'debit' || call.type === 'credit' ? { tableId } : {};
    const body = JSON.stringify({
      ...call,
      playerId,
      externalId,
      brand,
      currency: currency || null,
      ...table,
    });
    const isNewDebit = call.type === 'debit' && !this.open.has(call);
    if (isNewDebit) this.open.add(call);
    const answer = await this.endpoint.post(
      inWords(call),
      body,
      sign({ id: call.id, body, secrets: [this.secret] }),
    );
    if (isNewDebit && answer.status >= 400 && answer.status < 500) this.open.delete(call);
    if (answer.status < 300) this.closeDebitsOf(call);
    return answer;
  }

  async balance(): Promise<number> {
    const answer = await this.send(balanceCall());
    expectStatus(answer, [200]);
    return balanceIn(answer);
  }

  /** Makes a call that a wallet has no reason to refuse, unless it has one of its own against a debit. */
  async make(call: Movement): Promise<Answer> {
    const answer = await this.send(call);
    if (call.type === 'debit' && answer.status === 403)
      throw new CannotCheck(`${answer.to} got ${quote(answer)}. Let the test player bet.`);
    expectStatus(answer, [200]);
    return answer;
  }

  /** A call of this type that is yet to be sent. A credit's or a rollback's debit is made first. */
  async prepare(type: Movement['type']): Promise<Movement> {
    const debit = bet(this.stake);
    if (type === 'debit') return debit;
    await this.make(debit);
    return type === 'credit' ? creditFor(debit, 2 * this.stake + 5) : rollbackOf(debit);
  }

  /** Requires `act` to change the balance by `change`, and gives the balance after it. */
  async expectChange(what: string, change: number, act: () => Promise<unknown>): Promise<number> {
    const before = await this.balance();
    await act();
    const after = await this.balance();
    if (after === before + change) return after;
    const did =
      after === before ? `left the balance at ${before}` : `took the balance from ${before} to ${after}`;
    throw new Fault(`${what} ${did}, where it should be ${before + change}.`);
  }

  /** Stakes all but `left`, in smaller debits if the wallet has a limit of its own. */
  async drainTo(left: number): Promise<void> {
    let excess = (await this.balance()) - left;
    let piece = excess;
    for (let debits = 0; excess > 0; debits++) {
      if (debits === MAX_DRAINING_DEBITS || piece === 0)
        throw new CannotCheck(
          'The wallet does not let the test player stake its balance. Lift its limits, or give it less money.',
        );
      const amount = Math.min(piece, excess);
      const answer = await this.send(bet(amount));
      expectStatus(answer, [200, 403], 'that the balance covers');
      if (answer.status === 200) excess -= amount;
      else piece = Math.floor(amount / 2);
    }
  }

  /** Ends the open rounds, and brings the balance to `target` if it can. What fails here is for a check to name. */
  async putBack(target: number): Promise<void> {
    await this.rollBackOpenDebits().catch(ignoreFinding);
    this.open.clear();
    // The second try is for a wallet that overshoots.
    for (let tries = 0; tries < 2; tries++) if (!(await this.moveTowards(target).catch(ignoreFinding))) break;
    await this.rollBackOpenDebits().catch(ignoreFinding);
    this.open.clear();
  }

  private async rollBackOpenDebits(): Promise<void> {
    for (const debit of [...this.open]) await this.send(rollbackOf(debit));
  }

  /** Plays a round that loses the excess or wins what is missing. Gives whether it left the balance too high. */
  private async moveTowards(target: number): Promise<boolean> {
    const excess = (await this.balance()) - target;
    if (excess === 0) return false;
    const debit = bet(Math.max(excess, this.stake));
    await this.send(debit);
    await this.send(creditFor(debit, Math.max(0, target - (await this.balance()))));
    return (await this.balance()) > target;
  }

  private closeDebitsOf(call: Call): void {
    for (const debit of this.open) {
      const isSettled = call.type === 'credit' && call.round === debit.round;
      if (isSettled || (call.type === 'rollback' && call.debitId === debit.id)) this.open.delete(debit);
    }
  }
}
