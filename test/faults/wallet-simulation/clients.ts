// Players and staff. They call the services as the controllers do.
import { GameService } from '../../../src/api/sessions/game.service.js';
import { openingOf } from '../../../src/api/sessions/session-change.js';
import { TablesService } from '../../../src/api/tables/tables.service.js';
import { Balances } from '../../../src/api/wallets/balances.js';
import { hasStake, newSession, roundUnderWay } from '../../../src/core/play/session.js';
import { Problem } from '../../../src/core/problems/problem.js';
import { UnavailableError } from '../../../src/core/problems/unavailable-error.js';
import { CommandRunner } from '../../../src/store/writes/command-runner.js';
import { TABLES } from './stage.js';
import { short } from './trace.js';

const STAFF = { name: 'staff', role: 'staff', id: 'operator', named: false };
const MOST_TRIES = 3;
const STAKING = ['insurance', 'split', 'double'];

/** Gives the outcome, or null if the client must try again to learn it. */
function sendOnce(run, caller, what, perform) {
  const { dice, scheduler } = run;
  // Mostly the same replica, whose memory of a session then counts.
  const replica = run.replicas[dice.chance(0.7) ? (caller.home ?? 0) : dice.between(0, 1)];
  if (replica.dead) return scheduler.sleep(100).then(() => null);
  run.note(caller, `asks ${replica.name} to ${what}`);

  return new Promise((resolve) => {
    const end = (news, outcome) => {
      if (!replica.connections.delete(broken)) return;
      if (outcome?.reply) run.witness.shown(outcome.reply);
      run.note(caller, `gets ${news} to ${what}`);
      resolve(outcome && !run.strikes('lost reply to a client', caller, what) ? outcome : null);
    };
    const broken = () => end('no answer');
    const answered = (outcome) => {
      if (outcome.replayed) run.count('reply given again');
      end(
        outcome.reply ? `version ${outcome.reply.version}, balance ${outcome.reply.balance}` : 'ok',
        outcome,
      );
    };
    const refused = (error) => {
      if (error instanceof UnavailableError) return end('503');
      if (!(error instanceof Problem)) run.fail(`a request met a bug: ${error.stack}`);
      if (caller.walletId) run.count(`refused: ${error.code}`);
      end(`${error.status} ${error.code}`, error.status === 503 ? null : {});
    };
    replica.connections.add(broken);
    scheduler.after(run.lag(), () => perform(replica).then(answered, refused), replica);
  });
}

/** Most clients send a key, and repeat it until they are answered. */
async function command(run, caller, what, perform) {
  const { dice, scheduler } = run;
  const key = dice.chance(0.8) ? short(dice.id()) : undefined;
  const send = () =>
    sendOnce(run, caller, key ? `${what} (key ${key})` : what, (replica) =>
      perform(replica.get(GameService), { caller, key, route: what }),
    );
  const outcomes = [];
  for (let tries = 0; tries < (key ? MOST_TRIES : 1) && !outcomes.some(Boolean); tries++) {
    if (tries > 0) await scheduler.sleep(dice.between(0, 500));
    const twice = run.strikes(key ? 'duplicate request' : 'duplicate request with no key', caller, what);
    const duplicate = twice ? [scheduler.sleep(dice.pick([0, 5, 200])).then(send)] : [];
    outcomes.push(...(await Promise.all([send(), ...duplicate])));
  }
  const versions = new Set(outcomes.flatMap((outcome) => outcome?.reply?.version ?? []));
  if (key && versions.size > 1) run.fail(`the key ${key} made two moves`);
}

/** As `SessionsService` opens one, but with an id from the dice. */
function open(run, player, shared) {
  const [id, tableId] = [run.dice.id(), run.dice.pick(Object.keys(TABLES))];
  return sendOnce(run, player, `open ${short(id)}`, async (replica) => {
    const table = await replica.get(TablesService).definition(tableId);
    const owner = await replica.get(CommandRunner).reply({
      playerId: player.id,
      decide(snapshot) {
        const circumstances = replica.get(GameService).circumstances(snapshot, table);
        const session = newSession(id, snapshot.player, shared, circumstances);
        return { change: openingOf(session, run.stage.settings), finish: () => snapshot.player };
      },
    });
    await replica.get(Balances).ask(owner);
    return {};
  });
}

/** The method of `GameService` and its body, or nothing if the player must wait. */
function nextMove({ dice }, player, session) {
  const round = roundUnderWay(session);
  const seats = session.seats.filter(({ playerId }) => playerId === player.id);
  const version = dice.chance(0.3) ? { expectedVersion: session.version } : {};
  if (session.shared && seats.length === 0) return ['takeSeat', {}];

  if (!round || round.phase === 'betting') {
    if (seats.some(({ seat }) => hasStake(round, seat))) return;
    const bets = Array.from({ length: session.shared ? 1 : dice.pick([1, 1, 2]) }, () => ({
      amount: dice.pick([100, 100, 200, 500]),
      ...(TABLES[session.tableId].sideBets && dice.chance(0.4) && { sideBets: { perfectPairs: 100 } }),
    }));
    return ['bet', { bets, ...version }];
  }

  if (round.seats.find(({ seat }) => seat === round.turn.seat).playerId !== player.id) return;
  const offered = session.offers.map(({ action }) => action);
  const staking = STAKING.find((action) => offered.includes(action));
  return ['act', { action: staking && dice.chance(0.7) ? staking : dice.pick(offered), ...version }];
}

/** Plays until the faults stop, at a shared table or in a private session. A `host` opens one if there is none. */
export async function play(run, player, { shared, host }) {
  const { dice, scheduler, witness } = run;
  const isMine = ({ status, ownerId, ...session }) =>
    status === 'open' && session.shared === shared && (shared || ownerId === player.id);
  while (!run.calm) {
    const session = [...witness.sessions.values()].find(isMine);
    const [method, dto] = (session && nextMove(run, player, session)) ?? [];
    // What the player saw may be out of date by the time that it has made up its mind.
    await scheduler.sleep(
      dice.chance(shared ? 0.08 : 0.02) ? dice.between(1500, 3000) : dice.between(10, 100),
    );
    if (!session && host) await open(run, player, shared);
    if (!method) continue;
    run.countMove();
    const what = `${method} ${JSON.stringify(dto)} in ${short(session.id)}`;
    await command(run, player, what, (game, request) => game[method](request, session.id, dto));
  }
}

/** Staff's `finish=true`. */
export const finish = (run, { id }) =>
  command(run, STAFF, `finish ${short(id)}`, (game, request) => game.close(request, id, { finish: true }));
