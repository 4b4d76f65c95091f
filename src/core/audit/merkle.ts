// The tree of RFC 6962. Hashes are in hex. Sizes pass 32 bits, so there are no bit operations.
import { sha256OfHex, sha256OfText } from '../engine/sha256.js';

/** The leaves from `start` up to, but without, `end`. */
export type Span = [start: number, end: number];

export const leafHash = (leaf: string): string => sha256OfText(`\0${leaf}`);
const nodeHash = (left: string, right: string): string => sha256OfHex(`01${left}${right}`);

/** The hash over adjacent complete subtrees, each smaller than the one before. */
export function rootOver(subtrees: string[]): string {
  if (subtrees.length === 0) return sha256OfText('');
  return subtrees.reduceRight((right, left) => nodeHash(left, right));
}

/** Cuts a span into the fewest complete subtrees. */
export function completeSubtrees([start, end]: Span): Span[] {
  if (start >= end) return [];
  let width = 1;
  while (start % (2 * width) === 0 && start + 2 * width <= end) width *= 2;
  return [[start, start + width], ...completeSubtrees([start + width, end])];
}

/** The right edge of a tree: all that is needed to extend it and to know its root. */
export class Frontier {
  constructor(
    public size = 0,
    readonly subtrees: string[] = [],
  ) {}

  static over(hashes: string[]): Frontier {
    const frontier = new Frontier();
    for (const hash of hashes) frontier.append(hash);
    return frontier;
  }

  get root(): string {
    return rootOver(this.subtrees);
  }

  /** Adds a leaf's hash, or that of a complete subtree whose `width` divides the size. */
  append(hash: string, width = 1): void {
    for (let count = this.size / width; count % 2 === 1; count = (count - 1) / 2)
      hash = nodeHash(this.subtrees.pop() as string, hash);
    this.subtrees.push(hash);
    this.size += width;
  }
}

/** The spans whose hashes prove a leaf, from its sibling upwards. */
export function proofSpans(index: number, [start, end]: Span): Span[] {
  if (end - start <= 1) return [];
  let width = 1;
  while (2 * width < end - start) width *= 2;
  const [left, right]: Span[] = [
    [start, start + width],
    [start + width, end],
  ];
  return index < start + width ? [...proofSpans(index, left), right] : [...proofSpans(index, right), left];
}

/** Whether `path` leads from the leaf at `index` to the root of the tree. */
export function provesLeaf(
  leaf: string,
  { index, path }: { index: number; path: string[] },
  { size, root }: { size: number; root: string },
): boolean {
  const spans = proofSpans(index, [0, size]);
  if (index >= size || spans.length !== path.length) return false;
  const climb = (hash: string, [start]: Span, step: number): string =>
    start > index ? nodeHash(hash, path[step]) : nodeHash(path[step], hash);
  return spans.reduce(climb, leafHash(leaf)) === root;
}
