import { completeRules } from '../../src/engine/rules.js';
import { callersOf } from '../support/api.js';
import { openapi } from '../support/contract.js';
import { ROOT } from '../support/database.js';
import { startProcess } from '../support/process.js';
import { releasedJson } from '../support/released.js';
import { breakingChanges } from './breaking-changes.js';
import { flagsInHelp, surfaceOf } from './surface.js';

test('the OpenAPI document keeps all that the release offered, and asks no more of a request', () => {
  const released = releasedJson('openapi.json');
  // These are no longer published, as a variant has its own. The next test shows that they still apply.
  for (const rule of Object.values(released.components.schemas.RuleChanges.properties)) delete rule.default;
  expect(breakingChanges(released, openapi)).toEqual([]);
});

test('a rule that a request leaves out has the default that the release published', () => {
  const { properties } = releasedJson('openapi.json').components.schemas.RuleChanges;
  const defaults = Object.entries(properties).map(([name, rule]) => [name, rule.default]);
  expect(completeRules({})).toMatchObject(Object.fromEntries(defaults));
});

test('every released command, flag, setting, metric, CSV column and export is still there', async () => {
  const service = await startProcess();
  try {
    const player = await callersOf(service.url).signUp();
    await player.deal(await player.open(), 'TS 9D QH 9C', 'stand');
    const current = await surfaceOf(ROOT, service.url);
    expect(releasedJson('surface.json').filter((name) => !current.includes(name))).toEqual([]);
  } finally {
    await service.stop();
  }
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
