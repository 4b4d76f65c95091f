import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { Settings } from '../dist/config/settings.js';
import { Committer } from '../dist/commands/committer.js';
import { Loader } from '../dist/commands/loader.js';
import { openDatabase } from '../dist/database/open-database.js';
import { KEY_LIFETIME_MS } from '../dist/http/idempotency.js';
import { placeBets } from '../dist/sessions/betting.js';
import { act } from '../dist/sessions/deciding.js';
import { SessionUpdate } from '../dist/sessions/session-update.js';
import { viewOf } from '../dist/sessions/session-view.js';
import { parseSession } from '../dist/sessions/session.js';
import { TablesService } from '../dist/tables/tables.service.js';
import { BET, chooseAction, playingClients } from './clients.js';
import { startService } from './stage.js';

const ROUNDS_A_PLAYER = 500;
const PLAYERS_AT_ONCE = 100;

function wholeRound(session, player, table, { abandonSeconds }) {
  const update = new SessionUpdate(session, table, Date.now(), abandonSeconds);
  placeBets(update, player, BET, false);
  while (session.round.phase !== 'settled') {
    const offered = session.offers.map(({ action }) => action);
    act(update, player, { action: chooseAction(offered, session.round) });
  }
  const key = {
    caller: player.id,
    key: randomUUID(),
    fingerprint: '',
    draft: JSON.stringify({ ...viewOf(session, player.id), round: undefined }),
    roundId: session.round.id,
    expiresAt: new Date(Date.now() + KEY_LIFETIME_MS).toISOString(),
  };
  return { ...update.toChange(player.id), key };
}

/** Stores real rounds faster than HTTP could: the service's own code decides them, and commits each in one piece. */
export async function addRounds(env, count) {
  const service = await startService(env);
  const clients = await playingClients(service.url, Math.ceil(count / ROUNDS_A_PLAYER));
  await service.kill('SIGTERM');

  const settings = new Settings(env);
  const database = await openDatabase(settings, console.log);
  const [loader, committer] = [new Loader(database, settings), new Committer(database, settings)];
  const table = await new TablesService(database).definition('classic');

  async function playForEach() {
    for (let client; (client = clients.pop());) {
      const { player, session: stored } = await loader.load({
        playerId: client.id,
        sessionId: client.view.id,
      });
      const session = parseSession(stored);
      for (let round = 0; round < ROUNDS_A_PLAYER; round++) {
        const change = wholeRound(session, player, table, settings);
        if ((await committer.commit(change)) === 'conflict') throw new Error('a round was refused');
      }
    }
  }
  await Promise.all(Array.from({ length: PLAYERS_AT_ONCE }, playForEach));
  await database.close();
}
