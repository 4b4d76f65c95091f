import fc from 'fast-check';
import { valueOf } from '../../../src/core/engine/card.js';
import { betEvent } from '../../../src/core/engine/events.js';
import { ACTIONS } from '../../../src/core/engine/legality.js';
import { movementsOf } from '../../../src/core/engine/movements.js';
import { recordCards, recordSeat } from '../../../src/core/engine/record.js';
import { replay } from '../../../src/core/engine/replay.js';
import { Round } from '../../../src/core/engine/round.js';
import { smallestBetStep } from '../../../src/core/engine/rules.js';
import { shoeAt, shoeSize, StackedCards } from '../../../src/core/engine/shoe.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { sized } from '../../support/drill.js';
import { anyChoices, anyRules, chooser, sideBetsAt } from '../../support/random-rules.js';

const anyGame = fc.record({
  rules: anyRules,
  steps: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 7 }),
  sideBets: fc.constantFrom({}, { perfectPairs: 10, twentyOnePlusThree: 20, luckyLucky: 30 }),
  clientSeed: fc.nat().map(String),
  firstCard: fc.nat(46),
  choices: anyChoices,
});

const holds = (...parts) =>
  fc.assert(fc.property(anyGame, ...parts), { seed: 21, numRuns: sized(300, 5000) });
const startingHands = ({ rules }) => variantOf(rules).startingHands;
const shoeOf = (game) => shoeAt(game.rules, 'ab'.repeat(32), game.clientSeed, game.firstCard);

function start(game, source = shoeOf(game)) {
  const bets = game.steps.map((steps, index) =>
    betEvent(game.rules, {
      seat: index + 1,
      amount: steps * smallestBetStep(game.rules),
      sideBets: sideBetsAt(game.rules, game.sideBets),
    }),
  );
  const events = [...bets];
  const round = new Round(game.rules, source, bets, (event) => events.push(event));
  const shown = () =>
    JSON.stringify([
      events,
      round.phase,
      recordCards(round.dealer),
      round.seats.map((seat) => recordSeat(game.rules, seat, '')),
      round.offers(),
    ]);
  return { round, events, shown };
}

function playOut(game, beforeDecision = () => {}) {
  const table = start(game);
  const choose = chooser(game.choices);
  for (let decisions = 0; table.round.phase !== 'settled' && decisions < 1000; decisions++) {
    const balance = choose([0, 1, 20, Infinity, Infinity]);
    beforeDecision(table, balance);
    expect(table.round.act(choose(table.round.legalActions(balance)), { balance })).toBeNull();
  }
  return table;
}

test('every round ends, with whole payouts, and each net is what the seat moved', () => {
  holds((game) => {
    const { round, events } = playOut(game);
    expect(round.phase).toBe('settled');
    for (const seat of round.seats) {
      const moved = movementsOf(events).filter((movement) => movement.seat === seat.number);
      expect(moved.every(({ amount }) => Number.isInteger(amount) && amount !== 0)).toBe(true);
      expect(moved.reduce((sum, { amount }) => sum + amount, 0)).toBe(seat.payout - seat.wagered);
      expect(seat.hands.length).toBeLessThanOrEqual(game.rules.maxHands * startingHands(game));
    }
  });
});

test('an action that is not listed is refused and changes nothing', () => {
  holds((game) => {
    playOut(game, ({ round, shown }, balance) => {
      const before = shown();
      const listed = round.legalActions(balance);
      const accepted = ACTIONS.filter(
        (action) => !listed.includes(action) && !round.act(action, { balance }),
      );
      expect(accepted).toEqual([]);
      expect(shown()).toBe(before);
    });
  });
});

test('no card is dealt more often than the shoe holds it', () => {
  holds((game) => {
    const cards = playOut(game).events.flatMap((event) => event.card ?? []);
    fc.pre(cards.length <= shoeSize(game.rules));
    const most = Math.max(...cards.map((card) => cards.filter((other) => other === card).length));
    expect(most).toBeLessThanOrEqual(game.rules.decks);
  });
});

test('replaying the decisions gives the same events', () => {
  holds((game) => {
    const { events } = playOut(game);
    const replayed = events.filter((event) => event.type === 'bet');
    replay(game.rules, shoeOf(game), events, (event) => replayed.push(event));
    expect(replayed).toEqual(events);
  });
});

test('a round that is dealt again keeps nothing of the one before', () => {
  holds((game) => {
    const { round } = playOut(game);
    const twin = shoeOf(game);
    while (twin.cardsDealt < round.source.cardsDealt) twin.draw();
    round.dealAgain(round.source);
    // Of a hand's places, only those that hold its cards count.
    const onlyCards = (key, value) => (value?.places ? { ...value, places: value.cards } : value);
    const state = ({ source, listener, seat, hand, ...rest }) =>
      JSON.stringify({ ...rest, turn: rest.phase !== 'settled' && { seat, hand } }, onlyCards);
    expect(state(round)).toEqual(state(start(game, twin).round));
  });
});

test('swapping the hole card changes nothing that is shown before settlement', () => {
  holds(fc.nat(51), (game, otherHoleCard) => {
    fc.pre(!variantOf(game.rules).dealerShowsBoth);
    const shoe = shoeOf(game);
    const cards = Array.from({ length: 400 }, () => shoe.draw());
    const hands = game.steps.length * startingHands(game);
    const [upcard, holeIndex] = [cards[hands], 2 * hands + 1];
    const peeked = (hole) => game.rules.holeCard === 'peek' && valueOf(upcard) + valueOf(hole) === 11;
    fc.pre(peeked(cards[holeIndex]) === peeked(otherHoleCard));

    const one = start(game, new StackedCards(cards));
    const other = start(game, new StackedCards(cards.with(holeIndex, otherHoleCard)));
    const choose = chooser(game.choices);
    while (one.round.phase !== 'settled') {
      expect(other.shown()).toBe(one.shown());
      const action = choose(one.round.legalActions());
      one.round.act(action);
      other.round.act(action);
    }
    expect(other.round.phase).toBe('settled');
  });
});
