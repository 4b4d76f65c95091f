import 'reflect-metadata';
import { v7 } from 'uuid';
import { Courier } from '../../../src/api/outbound/courier.js';
import { GameService } from '../../../src/api/sessions/game.service.js';
import { Sweeper } from '../../../src/api/sessions/sweeper.js';
import { Debits } from '../../../src/api/wallets/debits.js';
import { WalletSweeper } from '../../../src/api/wallets/wallet-sweeper.js';
import { UnavailableError } from '../../../src/core/problems/unavailable-error.js';
import { Log } from '../../../src/runtime/log.js';
import { Settings } from '../../../src/runtime/settings.js';
import { Database } from '../../../src/store/database/database.js';
import { ServiceTime } from '../../../src/store/database/service-time.js';
import { databaseLink } from './database-link.js';
import { walletLink } from './wallet-link.js';

/** One life of a replica: the service's own classes, with the run's links in place of the network. */
export class Replica {
  dead = false;
  /** For each request under way, how to tell its client that the connection broke. */
  connections = new Set();
  #run;
  #parts;

  constructor(run, name) {
    this.#run = run;
    this.name = name;
    const database = databaseLink(run, this);
    const logged = ({ error }, message) => {
      if (error && error.type !== UnavailableError.name) run.fail(`${message}: ${JSON.stringify(error)}`);
    };
    this.#parts = new Map([
      [Settings, run.stage.settings],
      [Database, database],
      [ServiceTime, database],
      [Courier, walletLink(run, this)],
      [Log, { info: logged, warn: logged, error: logged }],
    ]);
    this.#seedChance(run.dice);
    this.get(GameService).onChange((session) => this.dead || run.witness.shown(session));
  }

  /** Wires a class as Nest does, which would take longer than a whole run. */
  get(Part) {
    if (!this.#parts.has(Part)) {
      const needs = Reflect.getMetadata('design:paramtypes', Part) ?? [];
      this.#parts.set(Part, new Part(...needs.map((need) => this.get(need))));
    }
    return this.#parts.get(Part);
  }

  sweepWallets(afterMs) {
    this.#sweep(WalletSweeper, afterMs);
  }

  sweepTimers(afterMs) {
    this.#sweep(Sweeper, afterMs);
  }

  /** What it has already sent may still arrive. Nothing else of it happens. */
  crash() {
    if (this.dead) return;
    this.dead = true;
    for (const broken of this.connections) broken();
    this.#run.restart(this);
  }

  #sweep(Job, afterMs) {
    const sweep = () =>
      this.get(Job)
        .sweep()
        .catch((error) => error instanceof UnavailableError || this.#run.fail(error.stack));
    this.#run.scheduler.after(afterMs, sweep, this);
  }

  #seedChance(dice) {
    const [game, debits] = [this.get(GameService), this.get(Debits)];
    const [circumstances, draft] = [game.circumstances.bind(game), debits.draft.bind(debits)];
    const chance = {
      serverSeed: () => dice.bytes(32).toString('hex'),
      roundId: (msecs, seq) => v7({ msecs, seq, random: dice.bytes(16) }),
    };
    game.circumstances = (...values) => ({ ...circumstances(...values), chance });
    debits.draft = (...values) => ({ ...draft(...values), id: dice.id() });
  }
}
