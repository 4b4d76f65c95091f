import { releasedRounds } from '../../test/support/reference.js';
import { PRESETS } from '../engine/presets.js';
import { completeRules, RULE_CHOICES, RULE_NAMES } from '../engine/rules.js';
import { checkHash } from './checks.js';
import { formatOf, hashRound, termsOf } from './receipt.js';

const [round] = releasedRounds();
const table = termsOf({ ...round.table, rules: completeRules() });
const receiptAt = (terms) => hashRound(round, terms, formatOf(terms));

function another(value, choices) {
  if (choices) return choices.find((choice) => choice !== value);
  if (Array.isArray(value)) return [...value, 'luckyLucky'];
  return typeof value === 'boolean' ? !value : value + 1;
}

test('released rounds keep their format and their hashes', () => {
  for (const released of releasedRounds()) expect(hashRound(released, released.table, 1)).toBe(released.hash);
  for (const { rules } of Object.values(PRESETS)) expect(formatOf({ ...table, rules })).toBe(1);
});

test.each(RULE_NAMES)('the rule %s is hashed', (name) => {
  const rules = { ...table.rules, [name]: another(table.rules[name], RULE_CHOICES[name]) };
  expect(receiptAt({ ...table, rules })).not.toBe(receiptAt(table));
});

test.each(Object.keys(table).filter((name) => name !== 'rules'))("the table's %s is hashed", (name) => {
  expect(receiptAt({ ...table, [name]: another(table[name]) })).not.toBe(receiptAt(table));
});

test.each([0, 1.5, '1', null, undefined])('a round in format %p fails its hash check', (formatVersion) => {
  expect(checkHash({ ...round, formatVersion })).toMatch(/^formatVersion: expected 1, found/);
});
