import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { Sealer } from '../../src/api/journal/sealer.js';
import { OrphanedTokens } from '../../src/api/staff-keys/orphaned-tokens.js';
import { Settler } from '../../src/api/tournaments/settler.js';
import { WalletSweeper } from '../../src/api/wallets/wallet-sweeper.js';
import { Dispatcher } from '../../src/api/webhooks/dispatcher.js';
import { Settings } from '../../src/runtime/settings.js';
import { startService } from '../../src/server/start-service.js';
import { Purge } from '../../src/store/writes/purge.js';
import { callersOf, eventually, keyed, ok, passively } from './api.js';
import { queryOnce, serverDatabase } from './database.js';
import { TEST_SETTINGS } from './process.js';
import { connectWallet } from './wallet.js';
import { wireRelay } from './wire-relay.js';

/** Long enough for a statement to time out, and then the ROLLBACK that follows it. */
const LONGEST_STALL_MS = 12_000;
const IDLE_WATCH_MS = 1500;
const CLEAN_RUNS = 3;
const TIME_TO_END_TRANSACTION_MS = 5000;

const startReplica = (env) =>
  startService(
    new Settings({ ...TEST_SETTINGS, LOG_LEVEL: 'silent', WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ...env }),
    () => {},
  );

/** The statements of these jobs come now and then, and would be taken for a write's own. The witness does the jobs. */
async function startWithoutChores(env) {
  const spies = [Sealer, Dispatcher, Purge, OrphanedTokens, WalletSweeper, Settler].map(({ prototype }) =>
    jest.spyOn(prototype, 'onApplicationBootstrap').mockReturnValue(),
  );
  return startReplica(env).finally(() => spies.forEach((spy) => spy.mockRestore()));
}

let lastStart = Promise.resolve();

/** While one replica starts without its chores, no other may start, or it would lose its own. */
function inTurn(start) {
  const started = lastStart.then(start);
  lastStart = started.catch(() => {});
  return started;
}

/** Repeats a request as the manual tells a client to. */
function untilAnswered(send) {
  return eventually(async () => {
    const attempt = await send();
    return attempt.status !== 503 && attempt;
  });
}

/**
 * A database with two replicas: one behind a relay, and a witness on a direct connection. They run in this
 * process, so that one of them can be started without its chores.
 */
export class WireDrill {
  #acknowledged = new Map();

  static async start(postgres) {
    const database = await serverDatabase(postgres.url);
    const relay = await wireRelay(postgres.port);
    const relayedUrl = Object.assign(new URL(database.url), { port: relay.port, search: 'sslmode=disable' });
    const direct = await inTurn(() => startReplica(database.env));
    // With one connection, whatever a fault leaves on it meets the very next command.
    const relayed = await inTurn(() =>
      startWithoutChores({ DATABASE_URL: relayedUrl.href, DATABASE_POOL_SIZE: '1' }),
    );
    const witness = {
      ...callersOf(direct.url),
      sql: (text, values) => queryOnce(database.url, text, values),
    };
    witness.wallet = await connectWallet(witness.operator);
    const player = await witness.livePlayer(1_000_000_000);
    const session = await player.open();
    return Object.assign(new WireDrill(), { database, relay, direct, relayed, witness, player, session });
  }

  async stop() {
    await Promise.all([this.relayed.stop(), this.direct.stop()]);
    this.relay.close();
    this.witness.wallet.close();
  }

  /** The messages that every clean run of a write sends and receives, less those of the background work. */
  async messagesOf(write) {
    const background = await this.relay.watch(() => sleep(IDLE_WATCH_MS));
    const runs = [];
    while (runs.length < CLEAN_RUNS) {
      await this.#playRound();
      const { send } = await write(this.witness);
      runs.push(await this.relay.watch(() => ok(send(this.relayed.url))));
    }
    return runs[0]
      .filter(({ sql }) => !background.some((message) => message.sql === sql))
      .filter(({ id }) => runs.every((run) => run.some((message) => message.id === id)));
  }

  /** Makes a write meet a `stall` or a `cut` at a message, plays on, and checks. Gives the write's first status. */
  async run(write, fault, message) {
    const { send, countStored, expectStored } = await write(this.witness);
    const first = await this.#disturb(() => send(this.relayed.url), fault, message);

    // Before the write is repeated, since its COMMIT would end a transaction that the fault had left open.
    const { id, hash } = await this.#playRound();
    expect({
      storedRound: (await this.witness.auditor.get(`/v1/rounds/${id}`)).body.hash,
      transactionsLeftOpen: await this.#transactionsLeftOpen(),
    }).toEqual({ storedRound: hash, transactionsLeftOpen: [] });

    // The database has finished with the unanswered attempt, so the witness can see what came of it.
    let storedUnanswered = 0;
    let unanswered = 0;
    const repeat = async () => {
      storedUnanswered = (await countStored?.()) ?? 0;
      unanswered++;
      return send(this.relayed.url);
    };
    await expectStored(first.status === 503 ? await untilAnswered(repeat) : first, storedUnanswered);
    expect(storedUnanswered).toBeLessThanOrEqual(unanswered);
    return first.status;
  }

  async expectSoundBooks() {
    const rounds = await this.player.all('/v1/rounds?limit=200');
    expect(new Map(rounds.map(({ id, hash }) => [id, hash]))).toEqual(this.#acknowledged);
    for (const sandbox of [false, true]) {
      const books = await this.witness.auditor.read(`/v1/reports/reconciliation?sandbox=${sandbox}`);
      expect(books).toMatchObject({ ok: true, faults: [] });
    }
  }

  /** A stall lasts until the service has given up and answered. What it held is then delivered. */
  async #disturb(send, fault, message) {
    let reply, struck, deadline;
    await this.relay.watch(
      async () => (reply = await send()),
      (id, link) => {
        if (id !== message.id) return;
        struck = link;
        link[fault]();
        deadline = setTimeout(() => link.resume(), LONGEST_STALL_MS);
      },
    );
    if (!struck) throw new Error(`the write did not come to this message, and gave ${reply.text}`);
    clearTimeout(deadline);
    struck.resume();
    await eventually(() => struck.isQuiet);
    return reply;
  }

  async #playRound() {
    const player = this.player.at(this.relayed.url);
    const command = async (send, key = keyed(randomUUID())) => ok(untilAnswered(() => send(key)));
    let view = await command((key) => player.bet(this.session, {}, key));
    while (view.legalActions.length > 0)
      view = await command((key) => player.act(view, passively(view.legalActions), {}, key));
    this.#acknowledged.set(view.round.id, view.round.hash);
    return view.round;
  }

  /** Goes by a transaction's age: one that is being reused is not `idle in transaction` at every moment. */
  async #transactionsLeftOpen() {
    const open = () =>
      queryOnce(
        this.database.url,
        `SELECT xact_start::text AS began, state, query FROM pg_stat_activity
          WHERE datname = current_database() AND backend_type = 'client backend'
            AND xact_start IS NOT NULL AND pid <> pg_backend_pid()`,
      );
    let left = await open();
    const beginnings = left.map(({ began }) => began);
    for (const end = Date.now() + TIME_TO_END_TRANSACTION_MS; left.length > 0 && Date.now() < end;) {
      await sleep(50);
      left = (await open()).filter(({ began }) => beginnings.includes(began));
    }
    return left;
  }
}
