import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { keyed, passively, times } from './api.js';
import { blackjack } from './command.js';
import { sized } from './drill.js';

export const FAULT_CYCLES = Number(process.env.FAULT_CYCLES ?? sized(2, 30));

/** For a refused connection, supertest gives the system's code only in its message. */
export const nullIfUnreachable = (error) =>
  /^E[A-Z]+(:|$)/.test(error.code ?? error.message) ? null : Promise.reject(error);

function choiceIn({ legalActions, round }) {
  const { total } = round.seats[0].hands[0];
  if (legalActions.includes('double') && total < 12) return 'double';
  return legalActions.includes('hit') && total < 15 ? 'hit' : passively(legalActions);
}

/** A relay to a port on loopback that can cut a connection just as the answer to a marked request comes back. */
export async function cuttingRelay(port, marker) {
  const relay = { toCut: 0, cuts: 0 };
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    let marked = false;
    const drop = () => [client, upstream].forEach((socket) => socket.destroy());
    for (const socket of [client, upstream]) socket.setNoDelay().on('error', drop).on('close', drop);
    client.on('data', (bytes) => {
      marked = bytes.includes(marker);
      upstream.write(bytes);
    });
    upstream.on('data', (bytes) => {
      if (!marked || relay.toCut === 0) return client.write(bytes);
      relay.toCut--;
      relay.cuts++;
      drop();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(relay, { port: server.address().port, close: () => server.close() });
}

/**
 * Clients that play on through any fault, by repeating a request with its key until it is answered.
 * `count` of them have chips here. The players of a `walletDrill` join them.
 */
export async function persistentClients(callers, urls, count, walletDrill) {
  const drill = { rounds: [], transfers: [], replays: 0, playing: true };

  async function untilAnswered(player, send) {
    const key = keyed(randomUUID());
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
      const replica = player.at(urls[Math.floor(Math.random() * urls.length)]);
      const reply = await send(replica, key).catch(nullIfUnreachable);
      if (!reply || reply.status === 503) continue;
      if (!reply.ok) throw new Error(`a retry was refused: ${reply.text}`);
      if (reply.headers['idempotent-replayed']) drill.replays++;
      return reply.body;
    }
    throw new Error('the service did not come back');
  }

  const players = [...(await times(count, () => callers.livePlayer(0))), ...(walletDrill?.players ?? [])];
  const done = times(players.length, async (index) => {
    const player = players[index];
    const hasChips = index < count;
    const deposit = async (amount) =>
      hasChips &&
      drill.transfers.push(
        await untilAnswered(callers.operator, (api, key) => api.transfer(player, 'deposit', amount, key)),
      );
    await deposit(1_000_000_000);
    let view = await untilAnswered(player, (api, key) => api.post('/v1/sessions', {}, key));
    while (drill.playing) {
      view = await untilAnswered(player, (api, key) => api.bet(view, {}, key));
      while (view.legalActions.length > 0) {
        const action = choiceIn(view);
        view = await untilAnswered(player, (api, key) => api.act(view, action, {}, key));
      }
      if (drill.rounds.push(view.round) % 5 === 0) await deposit(100);
    }
  });

  /** Resolves once play is flowing again. */
  drill.moreRounds = async () => {
    const target = drill.rounds.length + 2 * players.length;
    while (drill.rounds.length < target) await Promise.race([done, sleep(20)]);
  };

  drill.stopAndAudit = async () => {
    drill.playing = false;
    await done;
    const { auditor } = callers;
    const stored = await auditor.all('/v1/rounds?limit=200');
    const receipts = (rounds) => new Map(rounds.map(({ id, hash }) => [id, hash]));
    expect(receipts(stored)).toEqual(receipts(drill.rounds));
    await walletDrill?.expectAtRest(stored);
    const { stdout } = await blackjack(['verify', '-'], {}, (await auditor.get('/v1/rounds/export')).text);
    expect(stdout).toMatch(new RegExp(`\\(${stored.length} verified[^]*OK`));
    expect(await auditor.read('/v1/reports/reconciliation')).toMatchObject({
      ok: true,
      rounds: stored.length,
      openStakesAtEnd: 0,
    });
    process.stderr.write(
      `${stored.length} rounds and ${drill.replays} replayed replies in ${FAULT_CYCLES} cycles of faults\n`,
    );
  };
  return drill;
}
