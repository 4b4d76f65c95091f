import { deal, results } from '../../support/dealt-round.js';
import { allScenarios, words } from '../../support/reference.js';

test.each(allScenarios())('$name', ({ rules, bets, cards, actions, net }) => {
  const { play, source } = deal(cards, rules, bets);
  const round = play(actions);
  expect(round.phase).toBe('settled');
  expect(round.seats.map((seat) => seat.payout - seat.wagered)).toEqual(net);
  expect(source.drawn).toBe(words(cards).length);
});

test('a split hand is placed right after its parent and waits with one card', () => {
  const round = deal('8S TD 8H 7C 8D 2C').play('split split');
  expect(round.seats[0].hands.map((hand) => [hand.id, hand.cards.length])).toEqual([
    [0, 2],
    [2, 1],
    [1, 1],
  ]);
});

test('without a peek, late surrender loses everything to a blackjack and early surrender holds', () => {
  const holeCard = 'no-peek-all-bets';
  expect(results(deal('TS TD 6H AC', { holeCard }).play('surrender'))).toEqual(['lose 0']);
  expect(results(deal('TS TD 6H AC', { holeCard, surrender: 'early' }).play('surrender'))).toEqual([
    'surrender 500',
  ]);
});

test('a bust split hand gets its stake back when only original bets are lost', () => {
  const round = deal('8S TD 8H AC TS 7D TH', { holeCard: 'no-peek-original-bets' }).play('split stand hit');
  expect(results(round)).toEqual(['lose 0', 'bust 1000']);
});

test('a seat that surrendered early is not offered insurance, and a blackjack is not offered surrender', () => {
  const { round, play } = deal('TS AS AD 6H KH 7C', { surrender: 'early' }, [1000, 1000]);
  play('surrender');
  expect([round.phase, round.seat.number]).toEqual(['insurance', 2]);
  expect(round.legalActions()).toEqual(['insurance', 'even-money', 'decline-insurance']);
});

test.each([
  ['3:2', ['even-money', 'decline-insurance']],
  ['2:1', ['even-money', 'decline-insurance']],
  ['7:5', []],
  ['6:5', []],
])('without insurance, a blackjack paying %s may choose from %j', (blackjackPays, actions) => {
  expect(deal('AS AD KH 7C', { insurance: false, blackjackPays }).round.legalActions()).toEqual(actions);
});

test('insurance is half the bet, or the whole balance if that is less', () => {
  const { round } = deal('TS AD 9H KC');
  expect(round.legalActions(0)).toEqual(['decline-insurance']);
  expect(round.act('insurance', { amount: 501 })).toMatchObject({ cause: 'amount' });
  expect(round.act('insurance', { amount: 400, balance: 300 })).toMatchObject({ cause: 'funds' });
  expect(round.act('insurance', { balance: 300 })).toBeNull();
  expect(round.seats[0]).toMatchObject({ insurance: 300, insurancePayout: 900 });
});

test('a tie of blackjacks is whole even where other ties return nothing', () => {
  expect(results(deal('AS KD KH AC', { tieReturns: 'none' }).round)).toEqual(['push 1000']);
  expect(results(deal('TS TD 8H 8C', { tieReturns: 'none' }).play('stand'))).toEqual(['push 0']);
});

test('split aces that may draw are split again only under resplitAces', () => {
  const round = deal('AS TD AH 7C AD', { hitSplitAces: true }).play('split');
  expect(round.legalActions()).toEqual(['hit', 'stand', 'double']);
});

test('the events tell the round in order', () => {
  const { events, play } = deal('TS AD 9H 5C 2S');
  play('insurance stand');
  expect(events).toEqual([
    { type: 'card', seat: 1, hand: 0, card: 'TS' },
    { type: 'dealer-card', card: 'AD' },
    { type: 'card', seat: 1, hand: 0, card: '9H' },
    { type: 'hole-card-dealt' },
    { type: 'action', seat: 1, hand: 0, action: 'insurance', amount: 500, automatic: false },
    { type: 'dealer-peeked' },
    { type: 'action', seat: 1, hand: 0, action: 'stand', amount: 0, automatic: false },
    { type: 'hole-card-revealed', card: '5C' },
    { type: 'dealer-card', card: '2S' },
    { type: 'payout', seat: 1, for: 'hand', hand: 0, outcome: 'win', amount: 2000 },
    { type: 'payout', seat: 1, for: 'insurance', hand: null, outcome: 'lose', amount: 0 },
  ]);
});
