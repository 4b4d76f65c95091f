import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { checkHash } from '../../../src/core/audit/checks.js';
import { hashRound, receiptOf, termsInFormat, termsOf } from '../../../src/core/audit/receipt.js';
import { completeRules, RULE_CHOICES, RULE_NAMES } from '../../../src/core/engine/rules.js';
import { at, forAnyGame, sessionsOf } from '../../support/pure-play.js';
import { frozenReceipts } from '../../support/receipts.js';

const [round] = frozenReceipts(1);
const table = termsOf({ ...round.table, rules: completeRules() });

function rehashedAt(terms, formatVersion = 1) {
  const receipt = { ...round, table: terms, formatVersion };
  return { ...receipt, hash: hashRound(receipt) };
}

function another(value, choices) {
  if (choices) return choices.find((choice) => choice !== value);
  if (Array.isArray(value)) return [...value, 'luckyLucky'];
  return typeof value === 'boolean' ? !value : value + 1;
}

test.each([1, 2, 3])('the frozen receipts of format %i keep their hashes', (format) => {
  const receipts = frozenReceipts(format);
  expect(receipts.length).toBeGreaterThan(5);
  expect(receipts.map(hashRound)).toEqual(receipts.map(({ hash }) => hash));
});

test('a line in format 1 has the table as the release wrote it', () => {
  const today = { ...round.table, rules: completeRules(round.table.rules) };
  expect(JSON.stringify(termsInFormat(today, 1))).toBe(JSON.stringify(round.table));
});

test.each([{ variant: 'free-bet' }, { charlieCards: 5 }, { maxDoubles: 2 }, { blackjackTie: 'win' }])(
  'the rounds of a table with %j pass in format 2, and fail in format 1',
  (changes) => {
    const terms = { ...table, rules: { ...table.rules, ...changes } };
    expect(checkHash(rehashedAt(terms, 2))).toBeNull();
    expect(checkHash(rehashedAt(terms, 1))).toMatch(`table.rules.${Object.keys(changes)[0]}: expected`);
  },
);

test('any game is in format 3, whose hash is that of its export line in RFC 8785, less the hash and the seed', () => {
  forAnyGame((game) => {
    for (const { round } of sessionsOf(game).filter((session) => session.round?.hash)) {
      const line = receiptOf(round, at(0, game).table);
      const text = canonicalize({ ...line, hash: undefined, shoe: { ...round.shoe, serverSeed: undefined } });
      expect([line.formatVersion, line.hash, checkHash(line)]).toEqual([3, hash('sha256', text), null]);
    }
  });
});

describe.each([2, 3])('in format %i', (format) => {
  const hashAt = (terms) => rehashedAt(terms, format).hash;

  test.each(RULE_NAMES)('the rule %s is hashed', (name) => {
    const rules = { ...table.rules, [name]: another(table.rules[name], RULE_CHOICES[name]) };
    expect(hashAt({ ...table, rules })).not.toBe(hashAt(table));
  });

  test.each(Object.keys(table).filter((name) => name !== 'rules'))("the table's %s is hashed", (name) => {
    expect(hashAt({ ...table, [name]: another(table[name]) })).not.toBe(hashAt(table));
  });
});

test.each([0, 1.5, '1', null, undefined])('a round in format %p fails its hash check', (formatVersion) => {
  expect(checkHash({ ...round, formatVersion })).toMatch(/^formatVersion: expected 3, found/);
});

test('a round in a later format asks for an update', () => {
  expect(checkHash({ ...round, formatVersion: 4 })).toMatch('in format 4; update blackjack');
});

test('a round whose rules are a list fails its hash check, even with a hash made for it', () => {
  expect(checkHash(rehashedAt({ ...table, rules: [] }))).toMatch(/^table.rules: expected/);
});
