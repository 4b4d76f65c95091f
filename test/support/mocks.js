import { ModuleMocker } from 'jest-mock';

/** What the tests get from `@jest/globals`: `fn`, `spyOn`, `replaceProperty` and `restoreAllMocks`. */
export const jest = new ModuleMocker(globalThis);
