import { cardName } from '../../../../src/core/engine/card.js';
import { completeRules, smallestBetStep } from '../../../../src/core/engine/rules.js';
import { deal, results } from '../../../support/dealt-round.js';

const dealerOf = (variant) => (cards, rules, amounts) => deal(cards, { variant, ...rules }, amounts);
const stakes = ({ seats }) => seats[0].hands.map(({ bet, freeBet }) => [bet, freeBet]);

describe('Spanish 21', () => {
  const spanish = dealerOf('spanish-21');

  test.each([
    ['2S 3H 4D 5C 7H', 'five-cards', 2500],
    ['2S 3H 4D 2C 3D 7H', 'six-cards', 3000],
    ['2S 3H 2D 2C 3D 4H 5S', 'seven-cards', 4000],
    ['2S 3H 2D 2C 3D 2H 2S 5S', 'seven-cards', 4000],
    ['8S 6S 7H', 'mixed-678', 2500],
    ['7D 8D 6D', 'suited-678', 3000],
    ['6S 7S 8S', 'spades-678', 4000],
    ['7S 7C 7S', 'mixed-777', 2500],
    ['7H 7H 7H', 'suited-777', 3000],
    ['7S 7S 7S', 'spades-777', 4000],
    ['2S 3H 7D 9C', null, 2000],
  ])('%s has the bonus %s, and the dealer does not draw', (hand, bonus, payout) => {
    const [first, second, ...hits] = hand.split(' ');
    const round = spanish(`${first} 6D ${second} KC ${hits.join(' ')}`).play('hit '.repeat(hits.length));
    expect(round.seats[0].hands[0]).toMatchObject({ outcome: bonus ? 'bonus' : 'win', bonus, payout });
  });

  test('a split hand gets its bonus, and a 21 beats the 21 that the dealer draws for another hand', () => {
    const round = spanish('7S 6D 7H KC 7D 7C KH 5D').play('split hit stand');
    expect(results(round)).toEqual(['bonus 2500', 'lose 0']);
  });

  test('a doubled hand may only stand, be rescued or double its whole bet again', () => {
    const rules = { maxDoubles: 2, surrenderAfterHit: true, doubleOn: '9-11', doubleAnyCards: false };
    const { round, play } = spanish('6S 6D 4H KC 2D 3C', rules);
    expect(play('!rescue double').offers()).toEqual([
      { action: 'stand', cost: 0 },
      { action: 'double', cost: 2000 },
      { action: 'rescue', cost: 0 },
    ]);
    expect(play('double').legalActions()).toEqual(['stand', 'rescue']);
    play('rescue');
    expect(results(round)).toEqual(['rescue 2000']);
  });

  test('a doubled hand that busts cannot be rescued', () => {
    expect(results(spanish('KS 6D 4H KC 9D').play('double'))).toEqual(['bust 0']);
  });

  test('a tie of blackjacks follows the table', () => {
    expect(results(spanish('AS KD QH AC', { blackjackTie: 'push' }).round)).toEqual(['push 1000']);
  });
});

describe('Free Bet', () => {
  const free = dealerOf('free-bet');

  test.each([
    ['5S 4H', ['hit', 'stand', 'double']],
    ['5S 5H', ['hit', 'stand', 'double', 'split']],
    ['AS AH', ['hit', 'stand', 'split']],
    ['5S 3H', ['hit', 'stand']],
    ['AS 9H', ['hit', 'stand']],
    ['KS KH', ['hit', 'stand']],
  ])('with no chips left, %s may choose from %j', (hand, actions) => {
    expect(free(`${hand.replace(' ', ' 9D ')} 9C`).round.legalActions(0)).toEqual(actions);
  });

  test('nothing is free that the table forbids, nor a double of three cards', () => {
    free('5S 9D 5H 9C', { doubleOn: 'none', maxHands: 1 }).play('!double !split');
    expect(free('2S 9D 3H 9C 5D', { doubleAnyCards: true }).play('hit').cost('double')).toBe(1000);
  });

  test("a paid double on a free hand stakes the seat's bet", () => {
    const round = free('8S 9D 8H 9C KS AD AH').play('split stand double');
    expect(stakes(round)).toEqual([
      [1000, 0],
      [1000, 1000],
    ]);
    expect(results(round)).toEqual(['push 1000', 'win 3000']);
  });

  test('a free hand is split again for free', () => {
    const round = free('8S 9D 8H 9C KS 8D 2C').play('split stand split');
    expect(stakes(round)).toEqual([
      [1000, 0],
      [0, 1000],
      [0, 1000],
    ]);
  });

  test("a tie returns the player's chips by tieReturns, and a dealer 22 all of them", () => {
    const rules = { tieReturns: 'half' };
    expect(results(free('6S 9D 5H 9C 7H', rules).play('double'))).toEqual(['push 500']);
    expect(results(free('6S 6D 5H KC KH 6H', rules).play('double'))).toEqual(['push 1000']);
  });

  test('a dealer 22 leaves a blackjack, a Charlie and a bust as they were', () => {
    const cards = 'AS 2S KS KH 6D KD 2H 6S QH KC 2D 3C 3D QS 6H';
    const round = free(cards, { charlieCards: 5 }, [1000, 1000, 1000, 1000]).play('hit hit hit hit stand');
    expect(round.seats.map(({ hands }) => hands[0].outcome)).toEqual([
      'blackjack',
      'charlie',
      'bust',
      'push',
    ]);
  });
});

describe('Double Exposure', () => {
  const exposed = dealerOf('double-exposure');

  test('both dealer cards are dealt face up, and a blackjack settles the round at once', () => {
    const { events, round } = exposed('KS AD 8H KC');
    expect(events.map(({ type }) => type)).toEqual(['card', 'dealer-card', 'card', 'dealer-card', 'payout']);
    expect(results(round)).toEqual(['lose 0']);
  });

  test.each([
    ['AS 7H', '9-11', false],
    ['AS 8H', '9-11', true],
    ['AS 9H', '9-11', true],
    ['AS 8H', '10-11', false],
    ['AS AH', '9-11', false],
  ])('%s within %s may double: %s', (hand, doubleOn, allowed) => {
    expect(exposed(`${hand.replace(' ', ' 9D ')} 7C`, { doubleOn }).round.allows('double')).toBe(allowed);
  });
});

describe('Switch', () => {
  const switching = dealerOf('switch');
  const cardsOf = ({ hands }) => hands.map(({ cards }) => cards.map(cardName).join(' '));

  test('each pass deals a seat both hands, and every seat chooses before any plays', () => {
    const { round, play } = switching('2S 3S 4S 5S 9D 6S 7S 8S 9S 9C', {}, [1000, 1000]);
    play('switch');
    expect([round.phase, round.seat.number, round.hand.id]).toEqual(['switch', 2, 0]);
    play('decline-switch !switch');
    expect(round.seats.map(cardsOf)).toEqual([
      ['2S 7S', '3S 6S'],
      ['4S 8S', '5S 9S'],
    ]);
  });

  test('insurance is one decision for half of both bets, and a dealer blackjack comes before the switch', () => {
    const { round, play } = switching('AS 5H AD KS QH KC');
    expect(round.act('insurance', { amount: 1001 })).toMatchObject({ cause: 'amount' });
    expect(results(play('!switch insurance'))).toEqual(['push 1000', 'lose 0']);
    expect(round.seats[0]).toMatchObject({ insurance: 1000, insurancePayout: 3000 });
  });

  test('a blackjack beats a dealer 22, unless it was switched', () => {
    const cards = 'AS 9H 6D KS QH KC 6H';
    expect(results(switching(cards).play('decline-switch stand'))).toEqual(['blackjack 2000', 'push 1000']);
    expect(results(switching(cards).play('switch stand'))).toEqual(['push 1000', 'push 1000']);
  });

  test('maxHands counts for each of the two hands', () => {
    const { play } = switching('8S 9S 6D 8H 9H KC 8D 2C 9D', { maxHands: 2 });
    const round = play('decline-switch split !split stand stand split !split');
    expect(round.seats[0].hands.map(({ id }) => id)).toEqual([0, 2, 1, 3]);
  });
});

describe('Charlie', () => {
  test('it must not be bust, and pays 1:1 on a double with no draw by the dealer', () => {
    const rules = { charlieCards: 5, doubleAnyCards: true };
    expect(results(deal('2S 6D 3H KC 4D 5C KH', rules).play('hit hit hit'))).toEqual(['bust 0']);
    expect(results(deal('2S 6D 3H KC 4D 2C 2H', rules).play('hit hit double'))).toEqual(['charlie 4000']);
  });

  test('it loses to a blackjack that the dealer did not peek for', () => {
    const rules = { charlieCards: 5, holeCard: 'no-peek-all-bets' };
    expect(results(deal('2S KD 3H AC 4D 2C 5H', rules).play('hit hit hit'))).toEqual(['lose 0']);
  });
});

test.each([
  [{ variant: 'spanish-21', blackjackPays: '1:1', surrender: 'none', insurance: false }, 2],
  [{ variant: 'double-exposure' }, 1],
  [{ variant: 'switch' }, 1],
])('under %j a bet is a multiple of %i', (rules, step) => {
  expect(smallestBetStep(completeRules(rules))).toBe(step);
});
