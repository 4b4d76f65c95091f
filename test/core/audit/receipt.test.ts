import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { checkHash } from '../../../src/core/audit/checks.js';
import { formatOf, hashRound, termsInFormat, termsOf } from '../../../src/core/audit/receipt.js';
import { PRESETS } from '../../../src/core/engine/presets.js';
import { completeRules, RULE_CHOICES, RULE_NAMES } from '../../../src/core/engine/rules.js';
import { at, forAnyGame, sessionsOf } from '../../support/pure-play.js';
import { releasedRounds } from '../../support/reference.js';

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
  for (const id of ['classic', 'las-vegas', 'atlantic-city', 'european', 'single-deck'])
    expect(formatOf({ ...table, rules: PRESETS[id].rules })).toBe(1);
});

test('a line in format 1 has the table as the release wrote it', () => {
  const today = { ...round.table, rules: completeRules(round.table.rules) };
  expect(JSON.stringify(termsInFormat(today, 1))).toBe(JSON.stringify(round.table));
});

test.each([{ variant: 'free-bet' }, { charlieCards: 5 }, { maxDoubles: 2 }, { blackjackTie: 'win' }])(
  'a table with %j is in format 2, and its rounds fail in format 1',
  (changes) => {
    const terms = { ...table, rules: { ...table.rules, ...changes } };
    expect(formatOf(terms)).toBe(2);
    const inFormat1 = { ...round, table: terms, hash: hashRound(round, terms, 1) };
    expect(checkHash(inFormat1)).toMatch(`table.rules.${Object.keys(changes)[0]}: expected`);
  },
);

test('the hash of any game is that of its export line in RFC 8785, less the hash and the seed', () => {
  forAnyGame((game) => {
    const terms = termsOf(at(0, game).table);
    const formatVersion = formatOf(terms);
    for (const { round } of sessionsOf(game).filter((session) => session.round?.hash)) {
      const line = { ...round, table: termsInFormat(terms, formatVersion), formatVersion, hash: undefined };
      const text = canonicalize({ ...line, shoe: { ...round.shoe, serverSeed: undefined } });
      expect(round.hash).toBe(hash('sha256', text));
    }
  });
});

test.each(RULE_NAMES)('the rule %s is hashed', (name) => {
  const rules = { ...table.rules, [name]: another(table.rules[name], RULE_CHOICES[name]) };
  expect(receiptAt({ ...table, rules })).not.toBe(receiptAt(table));
});

test.each(Object.keys(table).filter((name) => name !== 'rules'))("the table's %s is hashed", (name) => {
  expect(receiptAt({ ...table, [name]: another(table[name]) })).not.toBe(receiptAt(table));
});

test.each([0, 1.5, '1', null, undefined])('a round in format %p fails its hash check', (formatVersion) => {
  expect(checkHash({ ...round, formatVersion })).toMatch(/^formatVersion: expected 2, found/);
});

test('a round whose rules are a list fails its hash check, even with a hash made for it', () => {
  const terms = { ...table, rules: [] };
  expect(checkHash({ ...round, table: terms, hash: hashRound(round, terms, 1) })).toMatch(
    /^table.rules: expected/,
  );
});
