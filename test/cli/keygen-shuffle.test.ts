import { createHmac } from 'node:crypto';
import { verifierKeyText } from '../../src/core/audit/checkpoint.js';
import { SigningKey } from '../../src/runtime/secrets/signing-key.js';
import { blackjack } from '../support/command.js';
import { BIN } from '../support/database.js';
import { launch } from '../support/process.js';

const DECK = [...'CDHS'].flatMap((suit) => [...'A23456789TJQK'].map((rank) => rank + suit));
const shoes = async (...flags) =>
  (await blackjack(['shuffle', ...flags])).stdout
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' '));

/** The steps of docs/fairness.md, for one deck and an empty client seed. */
function shuffled(seed, deck) {
  const words = Array.from({ length: 8 }, (_, n) =>
    createHmac('sha256', Buffer.from(seed, 'hex')).update(`:${n}`).digest(),
  ).flatMap((block) => Array.from({ length: 8 }, (_, word) => block.readUInt32BE(4 * word)));
  const cards = [...deck];
  for (let place = 0; place < deck.length; place++) {
    const left = deck.length - place;
    while (words[0] >= 2 ** 32 - (2 ** 32 % left)) words.shift();
    const other = place + (words.shift() % left);
    [cards[place], cards[other]] = [cards[other], cards[place]];
  }
  return cards;
}

test('keygen prints only the setting, and says its verifier key aside', async () => {
  const { code, stdout, stderr } = await blackjack(['keygen', 'casino.example/blackjack']);
  const { verifier } = SigningKey.parse(/^SIGNING_KEY=(\S+)\n$/.exec(stdout)[1]);
  expect([code, verifier.name]).toEqual([0, 'casino.example/blackjack']);
  expect(stderr).toContain(verifierKeyText(verifier));
  expect(stderr).not.toContain('PRIVATE');
});

test.each([
  [['keygen', 'My casino'], 'no space'],
  [['shuffle', '--decks', '9'], 'from 1 to 8'],
  [['shuffle', '--count', '0'], 'from 1 to'],
  [['shuffle', '--variant', 'pontoon'], 'spanish-21'],
])('%j is refused', async (args, message) => {
  expect(await blackjack(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
});

test('shuffle gives one shoe of six whole decks by default', async () => {
  expect((await shoes()).map((cards) => cards.sort())).toEqual([Array(6).fill(DECK).flat().sort()]);
});

test.each([
  ['classic', DECK],
  ['spanish-21', DECK.filter(([rank]) => rank !== 'T')],
])('each shoe of %s has a seed of its own, and is the specified shuffle of it', async (variant, deck) => {
  const lines = await shoes('--variant', variant, '--count', '123', '--decks', '1', '--seeds');
  expect(new Set(lines.map(([seed]) => seed)).size).toBe(123);
  for (const [seed, ...cards] of lines) expect(cards).toEqual(shuffled(seed, deck));
});

test('shuffle ends quietly when its reader leaves', async () => {
  const run = launch([BIN, 'shuffle', '--count', '1e6']);
  await run.prints(/\n/);
  run.child.stdout.destroy();
  expect(await run.ended).toMatchObject({ code: 0, stderr: '' });
});
