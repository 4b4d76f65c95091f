import { completeRules } from '../../src/core/engine/rules.js';
import { ok } from '../support/api.js';
import { blackjack } from '../support/command.js';
import { openapi } from '../support/contract.js';
import { ROOT } from '../support/database.js';
import { startReceiver } from '../support/receiver.js';
import { release, RELEASES } from '../support/released.js';
import { useService } from '../support/service.js';
import { breakingChanges } from './breaking-changes.js';
import { INTENDED_BREAKS, WIDENINGS } from './intended-breaks.js';
import { flagsInHelp, surfaceOf } from './surface.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
let surface;

beforeAll(async () => {
  const receiver = await startReceiver();
  try {
    const { operator, signUp } = world;
    await ok(operator.post('/v1/webhooks', { url: receiver.url }));
    const player = await signUp();
    await player.deal(await player.open(), 'TS 9D QH 9C', 'stand');
    await receiver.has(1);
    surface = await surfaceOf(ROOT, world.url, blackjack);
  } finally {
    receiver.close();
  }
});

function contractBreaks({ json }) {
  const released = json('openapi.json');
  // These are no longer published, as a variant has its own. A test below shows that they still apply.
  for (const rule of Object.values(released.components.schemas.RuleChanges.properties)) delete rule.default;
  return breakingChanges(released, openapi);
}

const surfaceBreaks = ({ json }) => json('surface.json').filter((name) => !surface.includes(name));
const excuses = [...INTENDED_BREAKS, ...WIDENINGS];
const unexcused = (breaks) => breaks.filter((found) => !excuses.some((excuse) => excuse.test(found)));

describe.each(RELEASES)('but for the intended breaks, a user of $version', (released) => {
  test('finds all that its OpenAPI document offered, and is asked no more in a request', () =>
    expect(unexcused(contractBreaks(released))).toEqual([]));

  test('finds every command, flag, setting, metric and export, and each CSV column in its place', () =>
    expect(unexcused(surfaceBreaks(released))).toEqual([]));
});

test('nothing is excused that has not changed', () => {
  const breaks = RELEASES.flatMap((released) => [...contractBreaks(released), ...surfaceBreaks(released)]);
  expect(excuses.filter((excuse) => !breaks.some((found) => excuse.test(found)))).toEqual([]);
});

test('a rule that a request leaves out has the default that 0.1.0 published', () => {
  const { properties } = release('0.1.0').json('openapi.json').components.schemas.RuleChanges;
  const defaults = Object.entries(properties).map(([name, rule]) => [name, rule.default]);
  expect(completeRules({})).toMatchObject(Object.fromEntries(defaults));
});

test('a flag is known by each of its names, by whether it takes a value, and by its choices', () => {
  const help = `Options:
  -n, --rounds <count>  How many, unlike --json.
  --pays <choice>       What it wins. (choices: "3:2",
                        "6:5", default: "3:2")
  --insurance [boolean]  Whether it is offered.
  --json                Print JSON.`;
  expect(flagsInHelp('run', help)).toEqual([
    'run -n <value>',
    'run --rounds <value>',
    'run --pays <value>',
    'run --pays 3:2',
    'run --pays 6:5',
    'run --insurance [value]',
    'run --json',
  ]);
});
