// The advantage report worked out the long way, from what the API shows of rounds and edges.
import { ok, sum } from './api.js';
import { pearson } from './pearson.js';

export const valueOf = ([rank]) => ('TJQK'.includes(rank) ? 10 : rank === 'A' ? 1 : Number(rank));
export const cardsOf = ({ dealer, seats }) => [
  ...dealer.cards,
  ...seats.flatMap(({ hands }) => hands.flatMap(({ cards }) => cards)),
];

/** Gives the worth of a shoe that lacks some cards. */
async function worthAt(staff, { rules }) {
  const tens = rules.variant === 'spanish-21' ? 12 : 16;
  const fresh = [4, 4, 4, 4, 4, 4, 4, 4, 4, tens].map((count) => count * rules.decks);
  const returnOf = async (remaining) =>
    -(await ok(staff.post('/v1/analysis/house-edge', { rules, remaining }))).houseEdge;
  const [size, base, effects] = [sum(fresh), await returnOf(fresh), []];
  for (const [place, count] of fresh.entries())
    effects.push((await returnOf(fresh.with(place, count - 1))) - base);
  const mean = sum(effects.map((effect, place) => effect * fresh[place])) / size;
  return (gone) =>
    base + (sum(gone.map((card) => effects[valueOf(card) - 1] - mean)) * (size - 1)) / (size - gone.length);
}

const hiLo = ([rank]) => ('23456'.includes(rank) ? 1 : '789'.includes(rank) ? 0 : -1);

/** Hi-Lo's, as far as the report tells counts apart. A Spanish deck lacks four tens, as if they had been dealt. */
function trueCountWithout(gone, { variant, decks }) {
  const lacking = variant === 'spanish-21' ? 4 * decks : 0;
  const count = Math.floor(((sum(gone.map(hiLo)) - lacking) * 52) / (52 * decks - lacking - gone.length));
  return Math.max(-10, Math.min(count, 10));
}

export function byTrueCount(bets) {
  const counts = [...new Set(bets.map(({ trueCount }) => trueCount))].sort((a, b) => a - b);
  return counts.map((trueCount) => {
    const amounts = bets.filter((bet) => bet.trueCount === trueCount).map(({ bet }) => bet);
    return { trueCount, rounds: amounts.length, meanBet: sum(amounts) / amounts.length };
  });
}

/** Each player's bets at a table, with the worth before each. `stackedCards` has those of each stacked round, by its id. */
export async function betsAt(staff, table, stackedCards = {}) {
  const worthWithout = await worthAt(staff, table);
  const rounds = await staff.all(`/v1/rounds?tableId=${table.id}&settled=true&limit=200`);
  const [goneByShoe, bets] = [{}, []];
  for (const round of rounds.reverse()) {
    const gone = (goneByShoe[`${round.sessionId} ${round.shoe.number}`] ??= []);
    const hands = table.rules.variant === 'switch' ? 2 : 1;
    for (const playerId of new Set(round.stacked ? [] : round.seats.map((seat) => seat.playerId))) {
      const bet =
        hands * sum(round.seats.filter((seat) => seat.playerId === playerId).map((seat) => seat.bet));
      const trueCount = trueCountWithout(gone, table.rules);
      bets.push({ playerId, bet, worth: worthWithout(gone), trueCount, startedAt: round.startedAt });
    }
    const cards = cardsOf(round);
    for (const card of stackedCards[round.id] ?? []) cards.splice(cards.indexOf(card), 1);
    gone.push(...cards);
  }
  return bets;
}

export function rowOf(playerId, all) {
  const own = all.filter((bet) => bet.playerId === playerId);
  const [bets, worths] = [own.map(({ bet }) => bet), own.map(({ worth }) => worth)];
  const varies = [bets, worths].every((list) => new Set(list).size > 1);
  return {
    playerId,
    rounds: own.length,
    betCorrelation: varies ? expect.closeTo(pearson(bets, worths), 8) : 0,
    expectedNet: expect.closeTo(sum(own.map(({ bet, worth }) => bet * worth)), 6),
    byTrueCount: byTrueCount(own),
  };
}
