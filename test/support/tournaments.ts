import { eventually, ok } from './api.js';

export const HOUR = 3600;

const later = (time, seconds) => new Date(Date.parse(time) + seconds * 1000).toISOString();

/** Terms that end an hour after `now`. The table `classic` takes bets from 100. */
export const termsAt = (now, changes = {}) => ({
  name: 'An evening',
  tableId: 'classic',
  endsAt: later(now, HOUR),
  rounds: 3,
  startingChips: 10_000,
  entryFee: 500,
  prizePercents: [50, 30, 20],
  ...changes,
});

/** What tests do with the tournaments of a `useService`. */
export function tournamentsOf(world) {
  const standings = ({ id }) => world.auditor.all(`/v1/tournaments/${id}/standings?limit=200`);
  return {
    standings,
    create: async (changes) =>
      ok(world.operator.post('/v1/tournaments', termsAt(await world.now(), changes))),
    inSeconds: async (seconds) => later(await world.now(), seconds),
    /** Moves the clock past its end, and gives the standings once it is paid. */
    async end(tournament) {
      await world.passTime(
        Math.max(0, Date.parse(tournament.endsAt) - Date.parse(await world.now())) / 1000 + 1,
      );
      const path = `/v1/tournaments/${tournament.id}`;
      await eventually(async () => (await world.auditor.read(path)).status === 'finished');
      return standings(tournament);
    },
  };
}

export const entering = (player, { id }, headers) =>
  player.post(`/v1/tournaments/${id}/entries`, undefined, headers);

/** Enters, and gives the entry's session as far as `Api` needs it. */
export const enter = async (player, tournament) => ({
  id: (await ok(entering(player, tournament))).sessionId,
});

export const netOf = ({ round }) => round.seats[0].payout - round.seats[0].wagered;

/** Bets until a round waits for a decision, and gives that view. No tournament takes stacked cards. */
export async function untilUnderWay(player, session, amount = 100) {
  for (;;) {
    const view = await ok(player.bet(session, { bets: [{ amount }] }));
    if (view.round.phase !== 'settled') return view;
  }
}

/**
 * The prizes, worked out from the rules in another way than the service does: each entrant gets the mean of the
 * shares of the places that have its chips. `chips` are from the top, and `percents` any whole weights.
 */
export function prizesByRule(pool, percents, chips) {
  const shares = chips.map((_, place) => BigInt(percents[place] ?? 0));
  const total = (list) => list.reduce((sum, share) => sum + share, 0n);
  const prizes = chips.map((own) => {
    const tied = shares.filter((_, place) => chips[place] === own);
    return (BigInt(pool) * total(tied)) / (total(shares) * BigInt(tied.length));
  });
  const odd = BigInt(pool) - total(prizes);
  return prizes.map((prize, place) => Number(prize) + Number(place < odd));
}
