import { join } from 'node:path';
import { removeFolder, temporaryFolder } from './database.js';
import { AUDITOR_KEY, blackjack } from './process.js';

/** Gives a function that makes an auditor with a state file of its own. Calling the auditor runs it. */
export function useAuditors() {
  const folder = temporaryFolder();
  let made = 0;
  afterAll(() => removeFolder(folder));
  return () => {
    const state = join(folder, `${++made}.audit`);
    const run = (url, ...flags) => blackjack(['audit', url, '--state', state, ...flags], { AUDITOR_KEY });
    return Object.assign(run, { state });
  };
}

export const passes = (text = '') => ({
  code: 0,
  stderr: '',
  stdout: expect.stringMatching(`${text}[^]*\nOK\n$`),
});

export const fails = (text) => ({ code: 1, stdout: expect.stringMatching(`FAULT .*${text}[^]*\nFAILED\n$`) });
