import { figuresJson, figuresSummary } from '../../../src/cli/audit/figures.js';
import { Figures } from '../../../src/core/history/figures.js';
import { frozenReceipts } from '../../support/receipts.js';

const receipt = frozenReceipts(1).find(({ stacked, tableId }) => !stacked && tableId === 'single-deck');
const seat = { ...receipt.seats[0], bet: 100, wagered: 100, payout: 200, sideBets: [] };
const WON = { ...receipt, sandbox: false, seats: [seat], shoe: { ...receipt.shoe, firstCard: 0 } };

function figuresOf(...rounds) {
  const figures = new Figures();
  for (const round of rounds) figures.add(round);
  return figures;
}

test('a damaged round is counted as such, and changes no figure', () => {
  const atTable = (rules) => ({
    ...WON,
    tableId: 'forged',
    table: { rules: { ...WON.table.rules, ...rules } },
  });
  const damaged = [
    null,
    { ...WON, settledAt: 'yesterday' },
    { ...WON, currency: {} },
    { ...WON, seats: [] },
    { ...WON, seats: [{ ...seat, payout: '200' }] },
    { ...WON, seats: [{ ...seat, sideBets: [{ type: 'unknown', amount: 1, payout: 0 }] }] },
    atTable({ decks: 1e9 }),
    atTable({ variant: 'poker' }),
  ];
  const lostWithNoDeal = { ...WON, seats: [{ ...seat, payout: 0 }], events: 7 };
  // Two even-money rounds that go each way have a standard error of 1.
  expect(figuresSummary(figuresOf(...damaged, WON, lostWithNoDeal))).toEqual([
    'Cards, live chips: too-few-cards in 1 shoe, without 1 damaged deal',
    expect.stringMatching(
      /^Return at single-deck, live chips: 0.00% ± 100.00% in 2 rounds, against -0.\d\d% with best play$/,
    ),
    'Left out of these figures: 8 unreadable rounds',
  ]);
});

test('two rounds that ended alike claim no precision', () => {
  expect(figuresSummary(figuresOf(WON, WON))[1]).toMatch(/: 100.00% in 2 rounds, /);
});

test('a dealer who repeats one deal is found out, and sums past 2^53 keep every digit', () => {
  const bet = 2 ** 51 + 1;
  const figures = figuresOf(
    ...Array(1001).fill({ ...WON, seats: [{ ...seat, bet, wagered: bet, payout: 0 }] }),
  );
  expect(figuresSummary(figures)).toEqual([
    expect.stringContaining('looks-biased in 1,001 shoes'),
    expect.stringMatching(/-100.00% .*: more than 4 standard errors apart$/),
  ]);
  expect(figuresJson(figures)).toContain(`"wagered":${1001n * BigInt(bet)},`);
});
