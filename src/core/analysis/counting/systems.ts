import type { ShoeRules } from '../../engine/shoe.js';
import { CARD_VALUES, freshCounts } from '../unseen.js';

/** What a card adds to the running count, by value, ace first. */
export type Tags = readonly number[];

export const SYSTEMS = {
  'hi-lo': [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1],
  zen: [-1, 1, 1, 2, 2, 2, 1, 0, 0, -2],
  'omega-2': [0, 1, 1, 2, 2, 2, 1, 0, -1, -2],
  'hi-opt-2': [0, 1, 1, 2, 2, 1, 1, 0, 0, -2],
  halves: [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1],
  ko: [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1],
} as const satisfies Record<string, Tags>;

export type SystemName = keyof typeof SYSTEMS;
export const SYSTEM_NAMES = Object.keys(SYSTEMS) as SystemName[];
export const DEFAULT_SYSTEM: SystemName = 'hi-lo';

export const LARGEST_TAG = 100;
/** A tag is a whole number of these parts, so that a running count can be kept exactly. */
export const TAG_PARTS = 100;
/** A true count is a running count for each so many unseen cards, whatever the size of the variant's deck. */
export const CARDS_IN_A_TRUE_COUNT = 52;

/** Its message completes a sentence that begins with what the user called the system. */
export class BadSystemError extends Error {
  override readonly name = 'BadSystemError';
}

const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/ii$/, '2');

export function systemWith(tags: Tags): SystemName | undefined {
  return SYSTEM_NAMES.find((name) => SYSTEMS[name].join() === tags.join());
}

function named(name: string): Tags {
  const known = SYSTEM_NAMES.find((system) => plain(system) === plain(name));
  if (known) return SYSTEMS[known];
  throw new BadSystemError(`must be one of ${SYSTEM_NAMES.join(', ')}, or a list of ten tags, ace first`);
}

function listed(tags: readonly unknown[]): Tags {
  if (tags.length !== CARD_VALUES.length)
    throw new BadSystemError(`must have ten tags, ace first and ten last, not ${tags.length}`);
  const isTag = (tag: unknown): tag is number =>
    typeof tag === 'number' &&
    Math.abs(tag) <= LARGEST_TAG &&
    Math.round(tag * TAG_PARTS) / TAG_PARTS === tag;
  if (!tags.every(isTag)) {
    const place = tags.findIndex((tag) => !isTag(tag)) + 1;
    throw new BadSystemError(
      `must have numbers from -${LARGEST_TAG} to ${LARGEST_TAG} with at most two decimals, but tag ${place} is no such number`,
    );
  }
  if (tags.every((tag) => tag === tags[0]))
    throw new BadSystemError('must have tags that differ, or its count tells nothing');
  // Books often list the ace last.
  const meant = systemWith([...tags.slice(-1), ...tags.slice(0, -1)]);
  if (meant) throw new BadSystemError(`must have the ace first, but this is ${meant} with the ace last`);
  return tags;
}

/** The tags of a system's name, or a list of one's own. Throws `BadSystemError`. */
export function tagsOf(system: string | readonly unknown[]): Tags {
  return typeof system === 'string' ? named(system) : listed(system);
}

/** The sum of a figure over some cards. Both lists are by value. */
export function sumOverCards(counts: readonly number[], figures: readonly number[]): number {
  return counts.reduce((sum, count, index) => sum + count * figures[index], 0);
}

export function cardsIn(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count);
}

/** Every count starts where it would end the shoe at 0, so it is always what the unseen cards' tags lack of 0. */
export function runningCountOf(unseen: readonly number[], tags: Tags): number {
  return -sumOverCards(unseen, tags);
}

/** Before it is rounded down. */
export function trueCountOf(unseen: readonly number[], tags: Tags): number {
  return (runningCountOf(unseen, tags) * CARDS_IN_A_TRUE_COUNT) / cardsIn(unseen);
}

/** Those of a shoe that has only cards of one tag left. */
export function possibleTrueCounts(tags: Tags): { lowest: number; highest: number } {
  const [lowest, highest] = [Math.max(...tags), Math.min(...tags)].map((tag) => -tag * CARDS_IN_A_TRUE_COUNT);
  return { lowest, highest };
}

/** To the nearest point. It is 0 where the tags are balanced. */
export function freshTrueCount(rules: ShoeRules, tags: Tags): number {
  return Math.round(trueCountOf(freshCounts(rules), tags)) || 0;
}
