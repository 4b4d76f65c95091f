import { SigningKey } from '../../src/runtime/secrets/signing-key.js';
import { callersOf } from './api.js';
import { blackjack, serve } from './command.js';
import { TEST_SETTINGS } from './process.js';

export const newSigningKey = () => ({
  SIGNING_KEY: SigningKey.generate('blackjack.test/recovered').privateText(),
});

export const recover = (env, ...flags) => blackjack(['recover', ...flags], { ...TEST_SETTINGS, ...env });

/** `later` runs a clean-up when the test ends, the newest first. `start` serves until then. */
export function useCleanUps() {
  const cleanUps = [];
  afterEach(async () => {
    while (cleanUps.length > 0) await cleanUps.pop()();
  });
  const later = (cleanUp) => cleanUps.push(cleanUp);
  return {
    later,
    async start(env, waits) {
      const service = await serve(env, waits);
      later(service.stop);
      return Object.assign(service, callersOf(service.url));
    },
  };
}

export const NAMES_RECOVER = /gone back in time.*"blackjack recover".*--nothing-lost/;

export async function twentyAgainstEighteen({ signUp }) {
  const player = await signUp();
  return { player, dealt: await player.deal(await player.open(), 'TS 9D QH 9C') };
}
