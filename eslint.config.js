import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// The order of docs/architecture.md. In each list, a folder may import only those after it.
const LAYERS = ['cli', 'server', 'api', 'store', 'runtime', 'core'];
const MODULES = [
  'webhooks',
  'journal',
  'health',
  'operator-log',
  'staff-keys',
  'reports',
  'exposure',
  'odds',
  'streams',
  'sessions',
  'rounds',
  'ledger',
  'protection',
  'players',
  'tables',
];
const PARTS = {
  api: [...MODULES, 'access', 'http'],
  store: ['maintenance', 'conversion', 'writes', 'database'],
  core: ['play', 'history', 'identity', 'problems', 'audit', 'books', 'analysis', 'engine'],
};

const before = (folder, order) => order.slice(0, order.indexOf(folder));
const importing = (folders, message) => ({ regex: `^(\\.\\./)+(src/)?(${folders.join('|')})/`, message });
const upward = (layer, part) =>
  importing(
    ['client', ...before(layer, LAYERS), ...(part ? before(part, PARTS[layer]) : [])],
    'Imports run down the layers of docs/architecture.md.',
  );

const anyPackage = { regex: '^[^.]', message: 'This folder is plain TypeScript: no package and no I/O.' };
const anyIo = { regex: '^node:', message: 'This folder runs in browsers too.' };
const nestOrDatabase = {
  regex: '^(@nestjs/|@prisma/|pg$)',
  message: 'The core has no Nest and no database.',
};
const fastify = {
  regex: 'fastify|/http/(call|slots|long-search|send-outcome)\\.js$',
  message: 'Of a module, only its controllers know Fastify.',
};

const forbid = (files, ...patterns) => ({
  files: [files],
  ignores: ['src/core/engine/sha256.ts'],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const CORE_RULES = { audit: [anyIo, nestOrDatabase, importing(['analysis'])], analysis: [nestOrDatabase] };

// For each file, the last that matches holds.
const importRules = [
  LAYERS.map((layer) => forbid(`src/${layer}/**`, upward(layer))),
  PARTS.api.map((part) => forbid(`src/api/${part}/**`, upward('api', part))),
  MODULES.map((part) => forbid(`src/api/${part}/!(*.controller).ts`, upward('api', part), fastify)),
  PARTS.store.map((part) => forbid(`src/store/${part}/**`, upward('store', part), fastify)),
  PARTS.core.map((part) =>
    forbid(`src/core/${part}/**`, upward('core', part), ...(CORE_RULES[part] ?? [anyPackage])),
  ),
  forbid('src/client/**', importing(LAYERS, 'The client stands alone.')),
  forbid('web/src/**', importing(before('core', LAYERS), 'The pages use only the client and the core.')),
];

export default defineConfig(
  { ignores: ['dist', 'data', 'coverage', 'src/store/database/generated', 'src/client/schema.generated.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['src/**/*.ts', 'web/**/*.{ts,tsx}'],
    ignores: ['web/vite.config.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  importRules,
);
