// Three bots sign up, play at one shared table by watching its stream, and leave.
// Usage: node examples/bots.js [url] [rounds] [pause in ms]
import { setTimeout as sleep } from 'node:timers/promises';
import { BlackjackClient, isProblem } from 'blackjack-service/client';

const baseUrl = process.argv[2] ?? 'http://127.0.0.1:3000';
const rounds = Number(process.argv[3] ?? 5);
// Each move waits this long, so that there is time to watch.
const pauseMs = Number(process.argv[4] ?? 700);
if (!Number.isInteger(rounds) || rounds < 1 || !(pauseMs >= 0)) {
  console.error('Usage: node examples/bots.js [url] [rounds] [pause in ms]');
  process.exit(2);
}

async function signUp(name) {
  const client = new BlackjackClient({ baseUrl });
  return { client, player: await client.signUp(name) };
}

async function move(client, session, seat) {
  const { round, legalActions } = session;
  const betweenRounds = round === null || round.phase === 'settled';
  const awaited = round?.phase === 'betting' && !round.seats.some((staked) => staked.seat === seat);
  const mustBet = betweenRounds || awaited;
  if (!mustBet && legalActions.length === 0) return;
  await sleep(pauseMs);
  if (mustBet) return client.bet(session, [{ seat, amount: 1000 }]);
  return client.act(session, (await client.advice(session.id)).best);
}

async function play({ client, player }, sessionId, seat) {
  let latestVersion = 0;
  for await (const session of client.watch(sessionId)) {
    // The stream may still be bringing what happened before this bot's own last move.
    if (session.version < latestVersion) continue;
    const { round } = session;
    if (round?.number > rounds || (round?.number === rounds && round.phase === 'settled')) break;
    try {
      latestVersion = (await move(client, session, seat))?.version ?? latestVersion;
    } catch (error) {
      // The table moved on first. The stream brings the new state.
      if (!isProblem(error, 'stale-version', 'not-your-turn', 'no-round')) throw error;
    }
  }
  const { balance } = await client.leaveSeat(sessionId, seat);
  console.log(`${player.name} leaves seat ${seat} with ${balance} chips`);
}

const bots = await Promise.all(['Bot 1', 'Bot 2', 'Bot 3'].map(signUp));
const [host, ...guests] = bots;
const { id } = await host.client.openSession({ shared: true });
for (const [index, { client }] of guests.entries()) await client.takeSeat(id, index + 2);
console.log(`Playing ${rounds} rounds. Watch at ${baseUrl}/#/play/${id}`);
await Promise.all(bots.map((bot, index) => play(bot, id, index + 1)));
