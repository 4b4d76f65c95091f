import { whyBeatable } from '../../../src/core/analysis/beatable.js';
import { sideBetEdge } from '../../../src/core/analysis/side-bet-edge.js';
import { houseEdgeOf } from '../../../src/core/analysis/strategy.js';
import { PRESETS } from '../../../src/core/engine/presets.js';
import { SIDE_BET_TYPES } from '../../../src/core/engine/side-bets.js';

const edges = {
  main: async (rules) => houseEdgeOf(rules),
  side: async (type, rules) => sideBetEdge(type, rules),
};

test('of the built-in games, the rule refuses just the three that programs have beaten', async () => {
  const refused = [];
  for (const [id, { rules }] of Object.entries(PRESETS)) {
    const sideBets = id === 'european' ? SIDE_BET_TYPES : [];
    if (await whyBeatable({ rules, seats: 7, sideBets }, edges)) refused.push(id);
  }
  expect(refused.sort()).toEqual(['atlantic-city', 'las-vegas', 'single-deck']);
});

test('a side bet that favours the player is named', async () => {
  const side = async (type) => (type === 'luckyLucky' ? -0.012 : 0.05);
  const terms = { rules: PRESETS.classic.rules, seats: 7, sideBets: SIDE_BET_TYPES };
  expect(await whyBeatable(terms, { ...edges, side })).toMatch(/luckyLucky.*1\.20%/);
});
