import { exactOrigins, isAllowed } from '../../web/src/shell/ancestors.js';
import { fieldLabel, withLabels } from '../../web/src/words/field-labels.js';

const OWN = 'https://play.example';

test.each([
  ['https://Casino.example:443', 'https://casino.example', true],
  ['https://casino.example', 'http://casino.example', false],
  ['https://casino.example', 'https://casino.example:8443', false],
  ['https://casino.example', 'https://casino.example.org', false],
  ['https://*.casino.example', 'https://a.b.casino.example', true],
  ['https://*.casino.example', 'https://casino.example', false],
  ['https://*.casino.example', 'https://evilcasino.example', false],
  ['http://localhost:*', 'http://localhost:8080', true],
  ["'self'", OWN, true],
  ["'none'", OWN, false],
  ['*', 'https://casino.example', true],
  ['*', 'null', false],
])('FRAME_ANCESTORS=%s lets %s hear the table: %s', (entry, origin, allowed) => {
  expect(isAllowed(origin, [entry], OWN)).toBe(allowed);
});

test('a parent that is not known is looked for only at exact origins, once each', () => {
  const entries = [
    '*',
    'https://*.a.example',
    'http://b.example:*',
    "'none'",
    "'self'",
    'HTTPS://C.example:443',
    OWN,
  ];
  expect(exactOrigins(entries, OWN)).toEqual([OWN, 'https://c.example']);
});

test('staff read a field by its label, and an address as it is', () => {
  expect(['/actorId', '/rules/maxHands', '/scopes/2', ''].map(fieldLabel)).toEqual([
    'Actor',
    'Max hands',
    'Scopes',
    'The request',
  ]);
  expect(withLabels('must not be above maxBet (500), nor minBet. See https://a.example/maxBet')).toBe(
    'must not be above largest bet (500), nor smallest bet. See https://a.example/maxBet',
  );
});
