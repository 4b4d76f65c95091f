import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The order of docs/architecture.md. A folder may import only those after it. */
const FEATURES = [
  'webhooks',
  'journal',
  'operations',
  'keys',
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
const PURE = ['play', 'history', 'problems', 'audit', 'analysis', 'engine'];
const FLOORS = [
  'cli',
  'server',
  ...FEATURES,
  'access',
  'http',
  'conversion',
  'commands',
  'runtime',
  'database',
  'config',
  ...PURE,
];
const FOLDERS = [...FLOORS, 'client'];
const below = (folder) => FLOORS.slice(FLOORS.indexOf(folder) + 1);

const anyPackage = { regex: '^[^.]', message: 'This layer is plain TypeScript: no package and no I/O.' };
const anyIo = { regex: '^node:', message: 'This layer runs in browsers too.' };
const fastify = {
  regex: 'fastify|/http/(call|slots|long-search|send-outcome)\\.js$',
  message: 'Of a feature, only its controllers know Fastify.',
};

function layer(folder, allowed, otherPatterns = [], files = '**/*.ts') {
  const forbidden = FOLDERS.filter((name) => name !== folder && !allowed.includes(name));
  const upward = {
    regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
    message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
  };
  return {
    files: [`src/${folder}/${files}`],
    ignores: ['**/*.test.ts', 'src/engine/sha256.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [upward, ...otherPatterns] }] },
  };
}

export default defineConfig(
  { ignores: ['dist', 'data', 'coverage', 'src/database/generated', 'src/client/schema.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['src/**/*.ts', 'web/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts', 'web/vite.config.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  FLOORS.slice(1).map((folder) => layer(folder, below(folder))),
  [...FEATURES, 'commands'].map((folder) => layer(folder, below(folder), [fastify])),
  FEATURES.map((folder) => layer(folder, below(folder), [], '*.controller.ts')),
  ['play', 'history', 'problems', 'engine'].map((folder) => layer(folder, below(folder), [anyPackage])),
  layer('audit', ['engine'], [anyIo]),
  layer('client', []),
);
