import { availableParallelism } from 'node:os';

const typescript = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

// Fastify's plugins require() these ES modules, which Jest cannot do before Node 24.9.
const requiredEsModules = ['path-to-regexp', 'content-disposition', 'cookie'].join('|');

export default {
  testEnvironment: 'node',
  roots: ['test'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 120_000,
  // Jest's default is one on two cores, which would leave a core idle and make each wait everyone's.
  maxWorkers: Math.max(2, availableParallelism() - 1),
  // A worker keeps the modules of every file it has run, and at 2 GB it is too slow for the drills' time-outs.
  workerIdleMemoryLimit: '600MB',
  globalTeardown: './test/support/skip-notice.js',
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': ['@swc/jest', typescript],
    '\\.js$': ['@swc/jest', { module: { type: 'commonjs' } }],
  },
  transformIgnorePatterns: [`^(?!.*/node_modules/(${requiredEsModules})/).*/node_modules/`],
};
