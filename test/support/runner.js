// Runs a file with Jest's own framework, but outside its sandbox. The sandbox would load Nest, Prisma and the
// service anew for each file, which takes longer than most files' tests. So a worker's files share their modules
// and globals, and each must put back what it changes. Spies are put back here.
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import circus from 'jest-circus/runner';
import { jest } from './mocks.js';

register('./loader.js', import.meta.url);
process.setSourceMapsEnabled(true);
const require = createRequire(import.meta.url);

/** What the framework asks of the sandbox. */
const runtime = {
  /** The framework itself holds one file's tests and listeners, so each file gets a new one. */
  requireInternalModule(path) {
    delete require.cache[path];
    delete globalThis[Symbol.for('EVENT_HANDLERS')];
    return require(path);
  },
  requireModule: require,
  unstable_shouldLoadAsEsm: () => true,
  unstable_importModule: (path) => import(pathToFileURL(path)),
  setGlobalsForRuntime() {},
  enterTestCode() {},
  leaveTestCode() {},
};

export default async function runFile(globalConfig, config, _sandbox, _sandboxRuntime, path, tell) {
  // Jest's formatter knows only the sandbox's source maps.
  Error.prepareStackTrace = undefined;
  try {
    return await circus.default(globalConfig, config, { global: globalThis }, runtime, path, tell);
  } finally {
    jest.restoreAllMocks();
  }
}
