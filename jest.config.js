import { availableParallelism } from 'node:os';

/** By the value of DRILLS. The property tests are drills too, at their full size. */
const DRILL_FILES = {
  whole: ['**/*.drill.ts', '**/*.property.test.ts', '!**/failover.drill.ts'],
  sample: ['**/*.drill.ts', '!**/failover.drill.ts'],
};

export default {
  roots: ['test'],
  testMatch: DRILL_FILES[process.env.DRILLS] ?? ['**/*.test.ts'],
  testRunner: './test/support/runner.js',
  transform: {},
  testTimeout: 120_000,
  // Tests spend part of their time waiting for timers and other processes, and drills most of it.
  maxWorkers: availableParallelism() + (process.env.DRILLS ? 2 : 1),
  globalTeardown: './test/support/skip-notice.js',
};
