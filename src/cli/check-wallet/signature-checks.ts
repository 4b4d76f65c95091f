import { newSecret, signedHeaders } from '../../api/outbound/signature.js';
import { DAY_MS } from '../../core/books/durations.js';
import { expectStatus, isAccepted } from './answer.js';
import { balanceCall, effectOf, inWords, MOVEMENTS } from './calls.js';
import type { Check } from './check.js';
import { Fault, NO_ANSWER, REDIRECT, TOO_BIG, tryEach } from './findings.js';
import { BASICS } from './money-checks.js';
import type { Signer, TestPlayer } from './test-player.js';

/** The standard leaves the tolerance to the receiver, so this is beyond any that makes sense. */
const STALE_MS = 2 * DAY_MS;

const otherSecret: Signer = (message) => signedHeaders({ ...message, secrets: [newSecret()] });
const otherBody: Signer = (message) => signedHeaders({ ...message, body: '{}' });
const stale: Signer = (message) => signedHeaders(message, Date.now() - STALE_MS);
const unsigned: Signer = (message) => {
  const headers = signedHeaders(message);
  delete headers['webhook-signature'];
  return headers;
};

/** A wallet may refuse a stranger in any way, even by hanging up or sending it to a sign-in page. */
function asRefusal(error: unknown): null {
  if (error instanceof Fault && [NO_ANSWER, REDIRECT, TOO_BIG].includes(error.topic ?? '')) return null;
  throw error;
}

async function expectRefused(player: TestPlayer, sign: Signer, how: string): Promise<void> {
  const obeyed: string[] = [];
  const start = await player.balance();
  for (const type of ['balance', ...MOVEMENTS] as const) {
    const call = type === 'balance' ? balanceCall() : await player.prepare(type);
    const before = await player.balance();
    const answer = await player.send(call, sign).catch(asRefusal);
    if (answer && isAccepted(answer)) obeyed.push(type);
    else if ((await player.balance()) !== before) obeyed.push(`${type} (refused, but the money moved)`);
    else if (call.type !== 'balance')
      await player.expectChange(
        `${inWords(call)}, whose id had first come ${how},`,
        effectOf(call),
        async () => expectStatus(await player.send(call), [200], `whose id had first come ${how}`),
      );
  }
  await player.putBack(start);
  if (obeyed.length > 0) throw new Fault(`These calls worked ${how}: ${obeyed.join(', ')}.`);
}

export const badSignature: Check = {
  topic: 'bad signature',
  rule: 'A call with a bad or missing signature is refused, and has no effect',
  fix: 'Before anything else, verify the raw body with a Standard Webhooks library. If that fails, answer 401 and store nothing.',
  needs: BASICS,
  run: (player) =>
    tryEach(
      [
        [otherSecret, 'with the signature of another secret'],
        [otherBody, 'with the signature of another body'],
        [unsigned, 'with the signature missing'],
      ] as const,
      ([sign, how]) => expectRefused(player, sign, how),
    ),
};

export const staleSignature: Check = {
  topic: 'stale signature',
  rule: 'A call with a stale signature is refused, and has no effect',
  fix: 'Refuse a `webhook-timestamp` that is more than about five minutes off. Every retry is signed anew.',
  needs: [badSignature],
  run: (player) => expectRefused(player, stale, 'with a signature two days old'),
};

export const rotation: Check = {
  topic: 'two signatures',
  rule: 'A call with two signatures, as during a rotation, is accepted',
  fix: 'Split `webhook-signature` at its spaces, and accept the call if any one of them is right.',
  needs: [],
  async run(player) {
    for (const place of ['first', 'second']) {
      const answer = await player.send(balanceCall(), (message) => {
        const secrets = [...message.secrets, newSecret()];
        return signedHeaders({ ...message, secrets: place === 'first' ? secrets : secrets.reverse() });
      });
      expectStatus(answer, [200], `with two signatures, of which the ${place} is right,`);
    }
  },
};
