import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const MODULES = ['players', 'ledger', 'tables', 'sessions', 'rounds', 'reports', 'odds', 'operations'];
const FOLDERS = [
  'cli',
  'server',
  ...MODULES,
  'http',
  'database',
  'config',
  'audit',
  'analysis',
  'engine',
  'client',
];
const BELOW_MODULES = ['http', 'database', 'config', 'audit', 'analysis', 'engine'];

const anyPackage = { regex: '^[^.]', message: 'This layer is plain TypeScript: no package and no I/O.' };

/** The import rules of docs/architecture.md: a folder may import only the folders named for it. */
function layer(folder, allowed, ...otherPatterns) {
  const forbidden = FOLDERS.filter((name) => name !== folder && !allowed.includes(name));
  const upward = {
    regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
    message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
  };
  return {
    files: [`src/${folder}/**/*.ts`],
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
  layer('engine', [], anyPackage),
  layer('audit', ['engine'], anyPackage),
  layer('analysis', ['engine']),
  layer('client', []),
  layer('config', []),
  layer('database', ['config']),
  layer('http', ['database', 'config']),
  MODULES.map((name) => layer(name, [...MODULES, ...BELOW_MODULES])),
  layer('server', [...MODULES, ...BELOW_MODULES]),
);
