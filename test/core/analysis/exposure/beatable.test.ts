import { wayToBeat } from '../../../../src/core/analysis/exposure/beatable.js';
import { richShoeEdge } from '../../../../src/core/analysis/exposure/by-hi-lo.js';
import { sideBetEdge } from '../../../../src/core/analysis/side-bet-edge.js';
import { houseEdgeOf } from '../../../../src/core/analysis/strategy.js';
import { PRESETS } from '../../../../src/core/engine/presets.js';
import { termsFor } from '../../../support/exposure.js';

const withoutSimulation = {
  houseEdge: async (rules) => houseEdgeOf(rules),
  sideBetEdge: async (type, rules) => sideBetEdge(type, rules),
  richShoeEdge: async (rules) => richShoeEdge(rules),
  exposure: () => Promise.reject(new Error('simulated')),
};
const judge = (table, changes) => wayToBeat(termsFor(table), { ...withoutSimulation, ...changes });

test('the usual tables are judged without a simulation', async () => {
  expect(await judge(PRESETS.classic)).toBeNull();
  const { method, winPerRound } = await judge(PRESETS['las-vegas']);
  expect(method).toBe('bet-sizing');
  // A simulator written apart found that much for one seat.
  expect(winPerRound).toBeGreaterThan(120);
});

test('a bet that favours the player wins its edge on the most that can be staked', async () => {
  const edges = {
    houseEdge: async () => 0.01,
    sideBetEdge: async (type) => (type === 'luckyLucky' ? -0.012 : 0.05),
  };
  const table = { seats: 2, sideBets: ['perfectPairs', 'luckyLucky'], maxSideBet: 1005 };
  const { winPerRound, strategy } = await judge(table, edges);
  expect(winPerRound).toBeCloseTo(2 * (0.012 * 1000 - 0.01 * 100), 9);
  expect(strategy).toMatch(/luckyLucky.*1\.20%/);
  // The main bet that must go with it costs more than it gains.
  expect(await judge({ ...table, minBet: 1300 }, edges)).toBeNull();
  const twoBets = await judge({ rules: { variant: 'switch' }, seats: 3 }, { houseEdge: async () => -0.01 });
  expect(twoBets.winPerRound).toBeCloseTo(3 * 2 * 50_000 * 0.01, 9);
});

test.each([PRESETS['single-deck'], { rules: { penetrationPercent: 75 }, maxBet: 100 }])(
  '%j is no clear case',
  async (table) => {
    await expect(judge(table)).rejects.toThrow('simulated');
  },
);
