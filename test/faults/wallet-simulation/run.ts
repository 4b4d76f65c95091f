import { roundUnderWay } from '../../../src/core/play/session.js';
import { CommandRunner } from '../../../src/store/writes/command-runner.js';
import { ModelWallet } from '../../support/model-wallet.js';
import { faultsAtRest } from '../../support/wallet-books.js';
import { finish, play } from './clients.js';
import { Dice } from './dice.js';
import { FAULTS } from './faults.js';
import { Replica } from './replica.js';
import { Scheduler } from './scheduler.js';
import { WALLET_IDS } from './stage.js';
import { Witness } from './witness.js';

/** Faults stop after so many moves, or after so long. */
const MOVES = 20;
const LONGEST_PLAY_MS = 60_000;
/** Beyond the longest back-off. */
const LONGEST_WAIT_MS = 600_000;
const [NORTH, SOUTH] = WALLET_IDS;
const PLAYERS = [['ann', NORTH], ['ben', SOUTH], ['cy', NORTH], ['di']];

/** One seed: play under faults, then rest, then the checks. */
export class Run {
  calm = true;
  wallet = new ModelWallet();
  /** By id. Each is also the caller of its requests. */
  players = new Map();
  trace = [];
  counts = new Map();
  violations = [];
  #moves = 0;
  #lives = 0;
  #rates;
  #unfinished = 0;

  constructor(stage, seed) {
    this.stage = stage;
    this.dice = new Dice(seed);
    this.scheduler = new Scheduler(this.dice);
    this.witness = new Witness(this);
    this.replicas = [this.#newReplica(), this.#newReplica()];
    // A run with few kinds of fault, and much of them, goes deeper than one with a little of each.
    this.#rates = new Map([...FAULTS].map(([name, rate]) => [name, rate * this.dice.pick([0, 0, 1, 3])]));
  }

  note = (who, what) =>
    this.trace.push(
      `${(this.scheduler.now / 1000).toFixed(3).padStart(8)}  ${(who.name ?? who).padEnd(10)} ${what}`,
    );

  count = (path) => this.counts.set(path, (this.counts.get(path) ?? 0) + 1);

  fail = (violation) => {
    this.violations.push(violation);
    this.note('VIOLATION', violation);
  };

  strikes(fault, who, what) {
    if (this.calm || !this.dice.chance(this.#rates.get(fault))) return false;
    this.count(fault);
    this.note(who, `!! ${fault}: ${what}`);
    return true;
  }

  /** What a message takes when nothing is wrong. */
  lag = () => (this.dice.chance(0.9) ? 0 : this.dice.between(1, 60));

  /** Brings others on the scene, just before something that `replica` waits for comes to an end. */
  meddle(replica, ms) {
    const other = this.replicas.find((candidate) => candidate !== replica);
    const justBefore = () => Math.max(0, ms - this.dice.between(0, 100));
    if (this.strikes("other replica's sweep", other, 'soon')) other.sweepWallets(justBefore());
    if (this.strikes('turn timer', other, 'soon')) other.sweepTimers(justBefore());
  }

  restart(replica) {
    this.note(replica, 'dies');
    const place = this.replicas.indexOf(replica);
    this.scheduler.after(this.dice.between(0, 1500), () => (this.replicas[place] = this.#newReplica()));
  }

  countMove() {
    if (++this.#moves === MOVES) this.#stopFaults();
    const sessions = this.#sessionsInPlay();
    if (sessions.length > 0 && this.strikes("staff's finish", 'staff', 'now'))
      this.#begin(() => finish(this, this.dice.pick(sessions)));
  }

  async complete() {
    await this.stage.clear();
    await this.#createPlayers();
    const starts = new Map(this.wallet.balances);
    await this.#playUnderFaults();
    await this.#comeToRest();
    if (this.#unfinished > 0) this.fail('a request was never answered');
    for (const fault of faultsAtRest(this.wallet, starts, await this.#books())) this.fail(fault);
    return this;
  }

  #newReplica() {
    return new Replica(this, `replica ${++this.#lives}`);
  }

  #begin(client, replica) {
    this.#unfinished++;
    const begin = () =>
      client()
        .catch((error) => this.fail(error.stack))
        .then(() => this.#unfinished--);
    this.scheduler.after(0, begin, replica);
  }

  #sessionsInPlay() {
    return [...this.witness.sessions.values()].filter(roundUnderWay);
  }

  #createPlayers() {
    const { dice } = this;
    const writes = PLAYERS.flatMap(([name, walletId], place) => {
      const [id, tokenId, hash] = [dice.id(), dice.id(), dice.bytes(32).toString('hex')];
      this.players.set(id, {
        ...{ role: 'player', id, chips: 'live', brand: null, credentialHash: hash, tokenId },
        ...{ name, walletId, home: place % 2 },
      });
      if (walletId) this.wallet.balances.set(id, dice.pick([300, 1000, 100_000, 100_000]));
      return [
        { kind: 'create-player', id, name, externalId: name },
        { kind: 'create-account', id, playerId: id, chips: 'live', walletId },
        { kind: 'create-token', id: tokenId, hash, playerId: id, expiresAt: null, madeBy: null, maxLive: 1 },
        ...(walletId ? [] : [{ kind: 'move-chips', accountId: id, type: 'deposit', amount: 100_000 }]),
      ];
    });
    const [replica] = this.replicas;
    this.#begin(() => replica.get(CommandRunner).write(...writes), replica);
    return this.scheduler.run();
  }

  #playUnderFaults() {
    const { dice } = this;
    const players = [...this.players.values()];
    this.calm = false;
    const [host, ...others] = players;
    if (dice.chance(0.7)) {
      for (const player of [host, ...others.filter(() => dice.chance(0.6))])
        this.#begin(() => play(this, player, { shared: true, host: player === host }));
    }
    for (const player of players.filter((player) => player === host || dice.chance(0.25)))
      this.#begin(() => play(this, player, { shared: false, host: true }));
    this.#begin(() => this.#sweepNowAndThen());
    return this.scheduler.run();
  }

  /** Less often than the service does, since most sweeps find nothing. */
  async #sweepNowAndThen() {
    const { dice, scheduler } = this;
    while (!this.calm && scheduler.now < LONGEST_PLAY_MS) {
      for (const replica of this.replicas) replica.sweepTimers(dice.between(0, 500));
      dice.pick(this.replicas).sweepWallets(dice.between(0, 1500));
      await scheduler.sleep(dice.between(1000, 2500));
    }
    this.#stopFaults();
  }

  #stopFaults() {
    if (!this.calm) this.note('', 'the faults stop');
    this.calm = true;
  }

  async #comeToRest() {
    for (const session of this.#sessionsInPlay()) this.#begin(() => finish(this, session));
    await this.scheduler.run();
    for (let ms = 2000; ms < LONGEST_WAIT_MS && (await this.#pending()).length > 0; ms *= 2) {
      this.dice.pick(this.replicas).sweepWallets(ms);
      await this.scheduler.run();
    }
  }

  #pending() {
    return this.stage.sql(`SELECT id, type FROM wallet_transactions WHERE state = 'pending' ORDER BY id`);
  }

  async #books() {
    const { sql } = this.stage;
    return {
      pending: await this.#pending(),
      seats: await sql(`
        SELECT session_id || ':' || number AS round, round_id AS "roundId", player_id AS "playerId",
               wagered::float8, payout::float8
          FROM round_seats JOIN rounds ON id = round_id ORDER BY round_id, seat`),
      ledger: await sql(`
        SELECT player_id AS "playerId", type, amount::float8, reference FROM ledger ORDER BY player_id, sequence`),
    };
  }
}
