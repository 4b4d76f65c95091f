import { isDeepStrictEqual } from 'node:util';
import { parseSession } from '../../../src/core/play/session-state.js';
import { sum } from '../../support/api.js';
import { EPOCH } from './stage.js';
import { describeCall, describeChange, short } from './trace.js';

/** By what a rollback stores as its debit's error. */
const CAUSES = [
  [/^answered/, 'a bad answer'],
  [/^its request ended/, 'the sweep found it overdue'],
  [/^a repeat/, 'a duplicate made the move'],
  [/made: wallet-unavailable/, 'it was too late to stake'],
  [/made: unavailable/, 'the database failed'],
  [/made:/, 'the table moved on'],
  [/./, 'no answer'],
];

const wageredBy = (round, playerId) =>
  sum(round?.seats.filter((seat) => seat.playerId === playerId).map(({ wagered }) => wagered) ?? []);
const debitStakedIn = ({ writes }) => writes.find(({ type }) => type === 'wallet-debit')?.reference;
const asSent = (value) => JSON.parse(JSON.stringify(value));

/** Sees all that is stored, sent and shown. It checks what must hold at every moment, and counts the paths taken. */
export class Witness {
  /** As last stored, by id. */
  sessions = new Map();
  #run;
  #rounds = new Map();
  #bodies = new Map();
  #dueTimes = new Map();
  /** Transactions that are stored, by id: `pending`, or how they ended. */
  #states = new Map();
  /** Debits whose 200 a replica has heard, and which have paid for no move yet. */
  #confirmed = new Map();

  constructor(run) {
    this.#run = run;
  }

  sent(url, id, body) {
    const { fail, count, players } = this.#run;
    const call = JSON.parse(body);
    const what = describeCall(call);
    if (id !== call.id) fail(`${what} is signed with another id`);
    if (url.pathname !== `/${players.get(call.playerId).walletId}`) fail(`${what} went to another wallet`);
    if (call.type === 'balance') return;
    if (this.#bodies.has(id)) count(`${call.type} sent again`);
    else this.#bodies.set(id, body);
    if (this.#bodies.get(id) !== body) fail(`${what} was repeated with another body`);
    if (call.type === 'debit' && !this.#states.has(id)) fail(`${what} was sent before it was stored`);
  }

  arriving({ type, id, debitId, amount }) {
    const { wallet, count } = this.#run;
    if (wallet.applied.has(id)) return;
    if (type === 'debit' && wallet.rolledBack.has(id)) count('debit that arrives after its rollback');
    if (type === 'rollback') count(`rollback of a debit ${wallet.applied.has(debitId) ? '' : 'never '}taken`);
    if (type === 'credit') count(amount > 0 ? 'credit of winnings' : 'credit of 0');
  }

  confirmed(call) {
    if (call.type === 'debit') this.#confirmed.set(call.id, call);
  }

  dueTimeOfDebitIn(change) {
    return this.#dueTimes.get(debitStakedIn(change)) ?? Infinity;
  }

  /** `rows` has one for each change that was written. */
  committed(replica, changes, rows) {
    const { note, count } = this.#run;
    if (changes.length > 1) count('commit of several changes');
    changes.forEach((change, place) => {
      const written = rows.some(({ n }) => n === place);
      note(replica, `${written ? 'commits' : 'is too late to commit'} ${describeChange(change)}`);
      const debitId = debitStakedIn(change);
      if (written) for (const write of change.writes) this.#written(write, debitId);
      else if (this.#states.get(debitId) === 'rolled-back') count('stake that a rollback overtook');
    });
  }

  /** A session or its view, in a reply or a stream. */
  shown({ id, round }) {
    if (!round) return;
    const stored = this.#rounds.get(round.id)?.events.slice(0, round.events.length) ?? [];
    if (!isDeepStrictEqual(asSent(round.events), asSent(stored)))
      this.#run.fail(`session ${short(id)} showed cards that were not stored`);
  }

  #written(write, debitId) {
    const { count } = this.#run;
    const { kind, id } = write;
    const isPending = this.#states.get(id) === 'pending';
    if (kind === 'create-session' || kind === 'update-session')
      this.#stored(parseSession(write.state, null), debitId);
    if (kind === 'open-transaction') {
      this.#states.set(id, 'pending');
      this.#dueTimes.set(id, Date.parse(write.dueAt) - EPOCH);
    }
    if (kind === 'end-transaction' && isPending) this.#states.set(id, write.state);
    if (kind !== 'roll-back-debit') return;
    if (this.#states.get(id) === 'done') count('rollback that a stake overtook');
    else count(`rolled back: ${CAUSES.find(([pattern]) => pattern.test(write.error))[1]}`);
    if (isPending) this.#states.set(id, 'rolled-back');
  }

  #stored(session, debitId) {
    const { fail, count, players } = this.#run;
    const { id, round, shared, tableId } = session;
    this.sessions.set(id, session);
    if (!round) return;
    const before = this.#rounds.get(round.id);
    this.#rounds.set(round.id, round);

    const inRound = [...new Set(round.seats.map(({ playerId }) => players.get(playerId)))];
    const withWallet = inRound.filter(({ walletId }) => walletId);
    for (const player of withWallet) {
      const amount = wageredBy(round, player.id) - wageredBy(before, player.id);
      if (amount === 0) continue;
      const debit = this.#confirmed.get(debitId);
      this.#confirmed.delete(debitId);
      if (debit?.amount === amount && debit.playerId === player.id && debit.round === `${id}:${round.number}`)
        count(`staked: ${debit.for}`);
      else fail(`session ${short(id)} stored a move of ${player.name} whose debit was not confirmed`);
    }

    if (round.phase !== 'settled' || before?.phase === 'settled' || withWallet.length === 0) return;
    count(`round in a ${shared ? 'shared' : 'private'} session`);
    count(`round at ${tableId}`);
    for (const cause of new Set(round.events.flatMap(({ automaticBecause }) => automaticBecause ?? [])))
      count(`round with an automatic move: ${cause}`);
    if (withWallet.length < inRound.length) count('round with and without a wallet');
    if (new Set(withWallet.map(({ walletId }) => walletId)).size > 1) count('round with two wallets');
    if (round.seats.some((seat) => seat.sideBets.length > 0 && players.get(seat.playerId).walletId))
      count('round with a side bet');
  }
}
