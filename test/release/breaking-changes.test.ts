import { release } from '../support/released.js';
import { breakingChanges } from './breaking-changes.js';

const contract = () => release('0.1.0').json('openapi.json');
const released = contract();

function afterChange(change) {
  const document = contract();
  const { paths, components } = document;
  const [bet, open, rounds] = [
    paths['/v1/sessions/{id}/bets'].post,
    paths['/v1/sessions'].post,
    paths['/v1/rounds'].get,
  ];
  const limit = rounds.parameters.find(({ name }) => name === 'limit');
  change({ paths, bet, open, rounds, limit, schemas: components.schemas, ...components.schemas });
  return breakingChanges(released, document);
}

test.each([
  ['route /v1/rounds is gone', ({ paths }) => delete paths['/v1/rounds']],
  ['method post is gone', ({ paths }) => delete paths['/v1/tables'].post],
  ['operation placeBets is renamed', ({ bet }) => (bet.operationId = 'bet')],
  ['status 201 is gone', ({ bet }) => delete bet.responses[201]],
  ['code `stale-version` is gone', ({ bet }) => (bet.responses[409].description = '`session-closed`')],
  ['header Idempotent-Replayed is gone', ({ bet }) => delete bet.responses[201].headers],
  [
    'media type text/csv is gone',
    ({ paths }) => delete paths['/v1/rounds/export'].get.responses[200].content['text/csv'],
  ],
  ['field soft is gone', ({ Hand }) => delete Hand.properties.soft],
  ['field newHand is gone', ({ ActionEvent }) => delete ActionEvent.properties.newHand],
  ['field formatVersion is gone', ({ ExportedRound }) => delete ExportedRound.properties.formatVersion],
  ['field clientSeed is gone', ({ PlaceBets }) => delete PlaceBets.properties.clientSeed],
  ['field id may now be missing', ({ Player }) => Player.required.shift()],
  ['balance: type integer is gone', ({ Player }) => (Player.properties.balance.type = 'string')],
  ['name: may now be null', ({ Player }) => (Player.properties.name.type = ['string', 'null'])],
  ['createdAt: format is now date', ({ Player }) => (Player.properties.createdAt.format = 'date')],
  ['value hit is gone', ({ Action }) => (Action.enum = Action.enum.filter((action) => action !== 'hit'))],
  ['value bet is gone', ({ Round }) => Round.properties.events.items.oneOf.shift()],
  ['field clientSeed is now required', ({ PlaceBets }) => PlaceBets.required.push('clientSeed')],
  ['clientSeed: maxLength is now 8', ({ PlaceBets }) => (PlaceBets.properties.clientSeed.maxLength = 8)],
  ['amount: minimum is now 500', ({ Bet }) => (Bet.properties.amount.minimum = 500)],
  ['name: pattern is now "^a"', ({ CreatePlayer }) => (CreatePlayer.properties.name.pattern = '^a')],
  ['name: enum is now ["a"]', ({ CreatePlayer }) => (CreatePlayer.properties.name.enum = ['a'])],
  ['default is now 10', ({ limit }) => (limit.schema.default = 10)],
  ['parameter limit in query is gone', ({ limit }) => (limit.name = 'size')],
  ['parameter limit in query is now required', ({ limit }) => (limit.required = true)],
  [
    'parameter day in query is now required',
    ({ rounds }) => rounds.parameters.push({ name: 'day', in: 'query', required: true }),
  ],
  ['a body is now required', ({ open }) => (open.requestBody.required = true)],
  ['credential none is now refused', ({ paths }) => (paths['/v1/tables'].get.security = [{ bearer: [] }])],
  ['role auditor is now refused', ({ rounds }) => (rounds['x-roles'] = ['player', 'operator'])],
])('the comparer finds that %s', (fault, change) => {
  expect(afterChange(change)).toContainEqual(expect.stringContaining(fault));
});

test.each([
  ['a new route', ({ paths }) => (paths['/v1/more'] = paths['/v1/rounds'])],
  ['a new status', ({ bet }) => (bet.responses[405] = bet.responses[400])],
  ['a new value', ({ Action }) => Action.enum.push('switch')],
  ['a new kind of event', ({ Round }) => Round.properties.events.items.oneOf.unshift({ type: 'object' })],
  ['a new optional parameter', ({ rounds }) => rounds.parameters.push({ name: 'day', in: 'query' })],
  ['a new optional field in a request', ({ Bet }) => (Bet.properties.tip = { type: 'integer' })],
  [
    'a new field in a reply',
    ({ Hand }) => Hand.required.push('bonus') && (Hand.properties.bonus = { type: 'integer' }),
  ],
  ['a wider limit', ({ limit }) => (limit.schema.maximum = 1000)],
  ['a field that a request no longer needs', ({ PlaceBets }) => delete PlaceBets.required],
  ['new wording', ({ bet }) => (bet.description = 'Bets.')],
])('the comparer allows %s', (_, change) => {
  expect(afterChange(change)).toEqual([]);
});
