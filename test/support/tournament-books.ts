import { runAudit } from '../../src/cli/audit/run.js';
import { Service } from '../../src/cli/audit/service.js';
import { Api, ok } from './api.js';
import { AUDITOR_KEY } from './process.js';
import { enter, HOUR, tournamentsOf } from './tournaments.js';

const DAY = 24 * HOUR;

/** One run of an audit that reads at least `leastShare` old entries again. It gives the faults. */
export async function auditFaults({ url }, state, leastShare) {
  const faults = [];
  const report = {
    progress() {},
    say() {},
    fault: (line) => faults.push(line),
    isClean: () => !faults.length,
  };
  await runAudit(new Service(url, AUDITOR_KEY), { state, leastShare }, report);
  return faults;
}

/**
 * Two tournaments in euros with a fee of 500, at the table `classic`. Ann, of the brand north, and the wallet's two
 * players enter both. The first is cancelled. In the second each plays a round, and the winner takes 1,500 and 100.
 */
export async function playTournaments(world, wallet, atEachStep = async () => {}) {
  const { operator } = world;
  const { create, end } = tournamentsOf(world);
  // All before the end is then on one day.
  await world.passTime(DAY - ((Date.parse(await world.now()) / 1000) % DAY) + HOUR);
  await ok(operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
  const { id, token } = await ok(
    operator.post('/v1/players', { name: 'Ann', currency: 'EUR', brand: 'north' }),
  );
  const ann = new Api(world.url, token, id);
  await ok(operator.transfer(ann, 'deposit', 2000));
  const players = [ann];
  while (players.length < 3) players.push(await wallet.newPlayer(2000, { currency: 'EUR' }));

  const terms = { currency: 'EUR', prizePercents: [100], addedPrize: 100 };
  const [cancelled, played] = [await create(terms), await create(terms)];
  const sessions = [];
  for (const player of players) {
    await enter(player, cancelled);
    sessions.push(await enter(player, played));
    await atEachStep();
  }
  await ok(operator.delete(`/v1/tournaments/${cancelled.id}`));
  await atEachStep();
  const rounds = [];
  for (const [place, player] of players.entries()) {
    const view = await ok(player.bet(sessions[place], { bets: [{ amount: 200 * 4 ** place }] }));
    await atEachStep();
    rounds.push((await player.finish(view)).round);
  }
  const beforeEnd = await world.nextMoment();
  await world.passTime(2 * DAY);
  const standings = await end(played);
  await atEachStep();
  return { ann, players, cancelled, played, rounds, standings, beforeEnd };
}
