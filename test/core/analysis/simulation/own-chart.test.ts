import { BadChartError, ownChartFrom } from '../../../../src/core/analysis/simulation/own-chart.js';
import { completeRules } from '../../../../src/core/engine/rules.js';
import { always } from '../../../support/simulation.js';

const RULES = completeRules();
const BASIC = always('S');
const changed = (change) => {
  const chart = always('H', 'P');
  change(chart);
  return chart;
};

test('a chart is read alone or from the whole output of edge, however its codes are typed', () => {
  const typed = changed((chart) => (chart.hard[11][5] = ' dH'));
  const clean = changed((chart) => (chart.hard[11][5] = 'Dh'));
  expect(ownChartFrom(typed, RULES, BASIC)).toEqual(clean);
  expect(ownChartFrom({ rules: { ...RULES, decks: 1 }, houseEdge: 0, chart: typed }, RULES, BASIC)).toEqual(
    clean,
  );
});

test.each([
  ['hard 16 is missing', changed((chart) => delete chart.hard[16])],
  ['pairs is missing', changed((chart) => delete chart.pairs)],
  ['soft must be an object, not a list', changed((chart) => (chart.soft = []))],
  [
    'soft 18 must be a list of 10, against an ace first and 10 last, and has 9',
    changed(({ soft }) => soft[18].pop()),
  ],
  ['soft 18 must be a list of 10', changed(({ soft }) => (soft[18] = 'SSSSSSSSSS'))],
  ['hard 12 against 3 is "X", and must be one of H, S, Dh', changed(({ hard }) => (hard[12][2] = 'X'))],
  ['hard 12 against an ace is "P"', changed(({ hard }) => (hard[12][0] = 'P'))],
  ['pairs 8 against 10 is null', changed(({ pairs }) => (pairs[8][9] = null))],
  ['pairs has "A", which has no place there', changed(({ pairs }) => (pairs.A = pairs[1]))],
  ['it has "constructor"', changed((chart) => (chart.constructor = {}))],
  ['byCards 3 is missing', changed((chart) => (chart.byCards = { 4: { hard: {}, soft: {} } }))],
  ['byCards 3 soft is missing', changed((chart) => (chart.byCards = { 3: { hard: {} } }))],
  ['takeEvenMoney must be true or false', changed((chart) => (chart.takeEvenMoney = 'no'))],
  [
    'it has "switchValues", so it is for another variant than Classic',
    changed((chart) => (chart.switchValues = {})),
  ],
  ['it is for the variant "free-bet"', { rules: { variant: 'free-bet' }, chart: BASIC }],
  ['edge --json', [BASIC]],
  ['edge --json', null],
])('a bad chart is refused: %s', (message, json) => {
  expect(() => ownChartFrom(json, RULES, BASIC)).toThrow(BadChartError);
  expect(() => ownChartFrom(json, RULES, BASIC)).toThrow(message);
});
