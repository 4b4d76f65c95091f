import { unseenCounts } from '../../../src/core/play/unseen-counts.js';
import { forAnyGame, sessionsOf } from '../../support/pure-play.js';

const placeOf = ([rank]) => Math.min('A23456789TJQK'.indexOf(rank), 9);

test('the unseen cards are what someone who watched every event would count, with or without the shoe in hand', () => {
  let checked = 0;
  forAnyGame((game) => {
    const rounds = new Map();
    for (const session of sessionsOf(game)) {
      const { round, shoe, decks, variant } = session;
      if (round) rounds.set(round.id, round);
      const ofShoe = [...rounds.values()].filter((each) => each.shoe.number === shoe.number);
      const counts = [...Array(9).fill(4 * decks), (variant === 'spanish-21' ? 12 : 16) * decks];
      const wasRefilled = shoe.cardsDealt > counts.reduce((total, count) => total + count);
      if (wasRefilled || ofShoe.some(({ stacked }) => stacked)) continue;
      for (const { card } of ofShoe.flatMap(({ events }) => events)) if (card) counts[placeOf(card)]--;
      expect(unseenCounts(session)).toEqual(counts);
      expect(unseenCounts({ ...session, shoeInHand: undefined })).toEqual(counts);
      if (ofShoe.length > 1) checked++;
    }
  });
  expect(checked).toBeGreaterThan(100);
});
