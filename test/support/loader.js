// Node's module hooks for the tests: `src` is read from its build, and other TypeScript is stripped of its types.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformFile } from '@swc/core';

const [SOURCE, BUILD] = ['../../src/', '../../dist/'].map((path) => new URL(path, import.meta.url).href);
const MOCKS = new URL('mocks.js', import.meta.url).href;

export function resolve(specifier, context, next) {
  if (specifier === '@jest/globals') return next(MOCKS);
  if (!specifier.startsWith('.') || context.parentURL.includes('/node_modules/')) return next(specifier);
  const url = new URL(specifier, context.parentURL).href.replace(SOURCE, BUILD);
  const typescript = url.replace(/\.js$/, '.ts');
  return next(existsSync(new URL(typescript)) ? typescript : url);
}

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url);
  const jsc = { target: 'es2023', parser: { syntax: 'typescript' } };
  const { code } = await transformFile(fileURLToPath(url), { jsc, sourceMaps: 'inline', swcrc: false });
  return { format: 'module', source: code, shortCircuit: true };
}
