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
  'advantage',
  'skill',
  'leaderboard',
  'reports',
  'exposure',
  'odds',
  'streams',
  'tournaments',
  'sessions',
  'rounds',
  'ledger',
  'protection',
  'players',
  'wallet-transactions',
  'wallets',
  'tables',
  'currencies',
];
const PARTS = {
  api: [...MODULES, 'outbound', 'pacing', 'access', 'http'],
  store: ['maintenance', 'conversion', 'writes', 'standby', 'database'],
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

const inDatabase = (names) => `/store/database/(${names})`;
const onlyStores =
  "A module's SQL and Prisma calls are all in its *.store.ts. For the time, use ServiceTime.";
const callingDatabase = {
  regex: `^(@prisma/|pg$)|${inDatabase('database|scan')}\\.js$`,
  message: onlyStores,
};
// All but what is named here, so that a new file of that folder is covered too.
const buildingSql = {
  regex: inDatabase('?!generated/|(database|scan|ids|service-time|database-error|read-shares|turns)\\.js$'),
  message: onlyStores,
};
const prismaValues = { regex: inDatabase('generated/'), allowTypeImports: true, message: onlyStores };
const queries = [callingDatabase, buildingSql, prismaValues];

/** What each kind of file in a module may not import. A *.sql.ts holds pieces of SQL that stores share. */
const MODULE_FILES = {
  '*.ts': [fastify, ...queries],
  '*.controller.ts': queries,
  '*.sql.ts': [fastify, callingDatabase],
  '*.store.ts': [fastify],
};

const forbid = (files, ...patterns) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const CORE_RULES = { audit: [anyIo, nestOrDatabase, importing(['analysis'])], analysis: [nestOrDatabase] };

// For each file, the last that matches holds.
const importRules = [
  // The command line is on top, and may use the client too.
  LAYERS.slice(1).map((layer) => forbid(`src/${layer}/**`, upward(layer))),
  forbid('src/api/**', upward('api'), ...queries),
  PARTS.api.map((part) => forbid(`src/api/${part}/**`, upward('api', part), ...queries)),
  forbid('src/api/access/*.store.ts', upward('api', 'access'), fastify),
  MODULES.map((part) =>
    Object.entries(MODULE_FILES).map(([name, patterns]) =>
      forbid(`src/api/${part}/**/${name}`, upward('api', part), ...patterns),
    ),
  ),
  PARTS.store.map((part) => forbid(`src/store/${part}/**`, upward('store', part), fastify)),
  forbid('src/core/**', upward('core'), nestOrDatabase),
  PARTS.core.map((part) =>
    forbid(`src/core/${part}/**`, upward('core', part), ...(CORE_RULES[part] ?? [anyPackage])),
  ),
  forbid('src/core/engine/sha256.ts', upward('core', 'engine'), nestOrDatabase),
  forbid('src/client/**', importing(LAYERS, 'The client stands alone.')),
  forbid('web/src/**', importing(before('core', LAYERS), 'The pages use only the client and the core.')),
];

/** Two letters in a row, unless they are the product's name, "API" or a list of cards. */
const WORDS = String.raw`/^(?!(Blackjack|API|([2-9TJQKA][CDHS] ?)+)$)[^]*\p{L}{2}/u`;
const SPOKEN = 'JSXAttribute[name.name=/^(aria-label|title|alt|placeholder)$/]';
const SHOWN = `:matches(JSXElement, JSXFragment, ${SPOKEN}) > JSXExpressionContainer`;
const BRANCH = ':matches(ConditionalExpression, LogicalExpression)';

const translatedTexts = {
  files: ['web/src/**/*.tsx'],
  // Only staff see these, and always in English.
  ignores: [
    'web/src/office/**',
    'web/src/account/staff-account.tsx',
    'web/src/history/{books-choice,players,reconciliation}.tsx',
  ],
  rules: {
    'no-restricted-syntax': [
      'error',
      ...[
        `JSXText[value=${WORDS}]`,
        ...[SPOKEN, SHOWN, `${SHOWN} > ${BRANCH}`, `${SHOWN} > ${BRANCH} > ${BRANCH}`].flatMap((place) => [
          `${place} > Literal[value=${WORDS}]`,
          `${place} > TemplateLiteral > TemplateElement[value.raw=${WORDS}]`,
        ]),
      ].map((selector) => ({ selector, message: "A player's text goes in the language files. Use t()." })),
    ],
  },
};

export default defineConfig(
  {
    ignores: [
      'dist',
      '**/data',
      'coverage',
      'src/store/database/generated',
      'src/client/schema.generated.ts',
    ],
  },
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
  { files: ['examples/casino/public/**'], languageOptions: { globals: globals.browser } },
  importRules,
  translatedTexts,
);
