// The shuffle of docs/fairness.md. It shares no code with the service, whose cards it is there to check.
import type { Hashes } from './hashes.js';
import type { Round, Rules } from './schema.generated.js';

export type ShoeRules = Pick<Rules, 'decks' | 'variant'>;

export interface Draw {
  serverSeed: string;
  clientSeed: string;
  firstCard: number;
  count: number;
}

export function unshuffled({ decks, variant }: ShoeRules): string[] {
  const ranks = variant === 'spanish-21' ? 'A23456789JQK' : 'A23456789TJQK';
  return [...'CDHS'.repeat(decks)].flatMap((suit) => [...ranks].map((rank) => rank + suit));
}

async function* wordsOf({ serverSeed, clientSeed }: Draw, hashes: Hashes): AsyncGenerator<number, never> {
  for (let block = 0; ; block++) {
    const { buffer, byteOffset } = await hashes.hmacSha256(serverSeed, `${clientSeed}:${block}`);
    for (let word = 0; word < 8; word++) yield new DataView(buffer, byteOffset).getUint32(word * 4);
  }
}

/** A shoe that ran out in a round, laid out again without the cards on the table. */
function refilled(rules: ShoeRules, onTable: string[]): string[] {
  const cards = unshuffled(rules);
  for (const card of onTable) if (cards.includes(card)) cards.splice(cards.indexOf(card), 1);
  return cards.length > 0 ? cards : unshuffled(rules);
}

/** The cards that these seeds give a round. */
export async function shuffledCards(rules: ShoeRules, draw: Draw, hashes: Hashes): Promise<string[]> {
  const words = wordsOf(draw, hashes);
  const drawn: string[] = [];
  let left = unshuffled(rules);
  while (drawn.length < draw.firstCard + draw.count) {
    if (left.length === 0) left = refilled(rules, drawn.slice(draw.firstCard));
    const { value: word } = await words.next();
    if (word >= 2 ** 32 - (2 ** 32 % left.length)) continue;
    const place = word % left.length;
    drawn.push(left[place]);
    left[place] = left[0];
    left.shift();
  }
  return drawn.slice(draw.firstCard);
}

/** A settled round's cards in the order that they left the shoe. */
export function cardsOf({ events }: Round): string[] {
  const hole = events.flatMap((event) => (event.type === 'hole-card-revealed' ? event.card : []));
  return events.flatMap((event) => {
    if (event.type === 'hole-card-dealt') return hole;
    return event.type === 'card' || event.type === 'dealer-card' ? event.card : [];
  });
}
