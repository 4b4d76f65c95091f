// Whether one checkpoint extends another, from the tiles of C2SP's tlog-tiles.
import type { Checkpoint } from './checkpoint.js';
import { completeSubtrees, Frontier, rootOver, type Span } from './merkle.js';

const TILE_WIDTH = 256;

/** Gives the `width` hashes, in hex, of the tile at a path such as `0/x001/234.p/5`. */
export type TileReader = (path: string, width: number) => Promise<string[]>;

export interface Subtree {
  start: number;
  end: number;
  hash: string;
}

export interface Comparison {
  /** `unproved` is tiles that do not give the later root, and so show nothing about the earlier one. */
  verdict: 'extends' | 'contradicts' | 'unproved';
  /** They cover the later tree, and some of them cover exactly the size of the earlier. */
  subtrees: Subtree[];
}

function tilePath(level: number, tile: number, width: number): string {
  const digits = String(tile);
  const groups = digits.padStart(3 * Math.ceil(digits.length / 3), '0').replace(/\d{3}(?!$)/g, 'x$&/');
  return `${level}/${groups}${width < TILE_WIDTH ? `.p/${width}` : ''}`;
}

async function hashOf([start, end]: Span, size: number, readTile: TileReader): Promise<string> {
  let level = 0;
  while (TILE_WIDTH ** (level + 1) <= end - start) level++;
  const [first, last, nodes] = [start, end, size].map((leaves) => Math.floor(leaves / TILE_WIDTH ** level));
  const tile = Math.floor(first / TILE_WIDTH);
  const offset = tile * TILE_WIDTH;
  const width = Math.min(nodes - offset, TILE_WIDTH);
  const hashes = await readTile(tilePath(level, tile, width), width);
  return Frontier.over(hashes.slice(first - offset, last - offset)).root;
}

export async function compareCheckpoints(
  earlier: Checkpoint,
  later: Checkpoint,
  readTile: TileReader,
): Promise<Comparison> {
  if (later.size <= earlier.size) {
    const same = later.size === earlier.size && later.root === earlier.root;
    return { verdict: same ? 'extends' : 'contradicts', subtrees: [] };
  }
  const tree = new Frontier();
  const subtrees: Subtree[] = [];
  for (const [start, end] of [
    ...completeSubtrees([0, earlier.size]),
    ...completeSubtrees([earlier.size, later.size]),
  ]) {
    const hash = await hashOf([start, end], later.size, readTile);
    subtrees.push({ start, end, hash });
    tree.append(hash, end - start);
  }
  if (tree.root !== later.root) return { verdict: 'unproved', subtrees };
  const earlierRoot = rootOver(subtrees.filter(({ end }) => end <= earlier.size).map(({ hash }) => hash));
  return { verdict: earlierRoot === earlier.root ? 'extends' : 'contradicts', subtrees };
}
