// What a build offers besides its OpenAPI document, as a list of names that the next build must still have.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { launch, OPERATOR_KEY } from '../support/process.js';
import { exportsOf } from './exports.js';

const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

async function output(run, ...args) {
  const { code, stdout, stderr } = await run(args);
  if (code !== 0) throw new Error(`blackjack ${args.join(' ')} failed: ${stderr}`);
  return stdout;
}

export function flagsInHelp(command, help) {
  return found(help, /^ {2}(-.*(?:\n {4,}.*)*)/gm).flatMap((entry) => {
    const [usage] = entry.split(/\s{2,}/);
    const choices = /\(choices:([^)]*?)(,\s+default:|\))/.exec(entry)?.[1] ?? '';
    const value = usage.includes('<') ? ' <value>' : usage.includes('[') ? ' [value]' : '';
    return found(usage, /(?:^|, )(-[\w-]+)/g).flatMap((flag) => [
      `${command} ${flag}${value}`,
      ...found(choices, /"([^"]+)"/g).map((choice) => `${command} ${flag} ${choice}`),
    ]);
  });
}

async function commandLine(run) {
  const help = await output(run, '--help');
  const names = flagsInHelp('blackjack', help);
  for (const command of found(help.split('Commands:')[1], /^ {2}(?!help)([a-z]+)/gm)) {
    const commandHelp = await output(run, command, '--help');
    const settings = found(commandHelp, /^ {2}([A-Z_]+(?:, [A-Z_]+)*)\s/gm).flatMap((row) => row.split(', '));
    names.push(
      `blackjack ${command}`,
      ...flagsInHelp(`blackjack ${command}`, commandHelp),
      ...settings.map((name) => `setting ${name}`),
    );
  }
  return names;
}

/** The help does not list the `--no-` flags, so they are used here. */
async function printedFields(run) {
  const flags = `--json --preset single-deck --max-hands 1 --no-dealer-hits-soft-17 --no-double-after-split
    --no-double-any-cards --no-resplit-aces --no-hit-split-aces --no-surrender-after-hit --no-insurance
    --no-even-money`.split(/\s+/);
  const names = [];
  for (const [command, ...args] of [['edge'], ['simulate', '-n', '100', '--threads', '1']]) {
    const printed = JSON.parse(await output(run, command, ...args, ...flags));
    names.push(...Object.keys(printed).map((field) => `blackjack ${command} --json prints ${field}`));
  }
  return names;
}

function packageExports(root) {
  const { bin, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entry = join(root, exports['./client'].types);
  const program = ts.createProgram([entry], { module: ts.ModuleKind.NodeNext, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const isPublic = ({ valueDeclaration }) =>
    !valueDeclaration || !(ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private);
  const client = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  return [
    ...Object.keys(bin).map((name) => `package command ${name}`),
    ...Object.keys(exports).map((name) => `package export ${name}`),
    ...client.flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isPublic);
      return [
        `client ${symbol.flags & ts.SymbolFlags.Value ? 'value' : 'type'} ${exported.name}`,
        ...members.map(({ name }) => `client member ${exported.name}.${name}`),
      ];
    }),
  ];
}

async function metricsAndColumns(root, url) {
  const headers = { authorization: `Bearer ${OPERATOR_KEY}` };
  const read = async (path) => (await fetch(url + path, { headers })).text();
  const names = [];
  for (const { kind, path } of exportsOf(root).filter(({ format }) => format === 'csv')) {
    const [header] = (await read(path)).split('\r\n');
    names.push(...header.split(',').map((column, index) => `${kind} CSV column ${index + 1} ${column}`));
  }
  const metrics = await read('/metrics');
  names.push(...found(metrics, /^# TYPE (.+)/gm).map((metric) => `metric ${metric}`));
  for (const [, metric, labels] of metrics.matchAll(/^(\w+)\{(.*)\} /gm))
    names.push(...found(labels, /(\w+)="/g).map((label) => `metric ${metric} label ${label}`));
  return names;
}

/** `url` is that build's service. A label shows only once it is used, so it needs a round and a webhook. */
export async function surfaceOf(
  root,
  url,
  run = (args) => launch([join(root, 'dist/cli/main.js'), ...args]).ended,
) {
  const parts = await Promise.all([commandLine(run), printedFields(run), metricsAndColumns(root, url)]);
  return [...new Set([...parts.flat(), ...packageExports(root)])].sort();
}
