import { completeSubtrees, Frontier, rootOver, type Span } from '../../core/audit/merkle.js';
import { type JournalStore, TILE_WIDTH } from './journal.store.js';

/** Finds hashes in the stored tree for one task, reading each tile once. */
export class TreeReader {
  private readonly tiles = new Map<string, string[]>();

  constructor(private readonly store: JournalStore) {}

  /** Of a span that is a node of some size of the tree. */
  async hashOf(span: Span): Promise<string> {
    const subtrees: string[] = [];
    for (const subtree of completeSubtrees(span)) subtrees.push(await this.hashOfComplete(subtree));
    return rootOver(subtrees);
  }

  /** The edge that follows from this one and the entries that are stored after it. */
  async extend({ size, subtrees }: Frontier, newSize: number): Promise<Frontier> {
    const frontier = new Frontier(size, [...subtrees]);
    for (const [start, end] of completeSubtrees([size, newSize]))
      frontier.append(await this.hashOfComplete([start, end]), end - start);
    return frontier;
  }

  private async hashOfComplete([start, end]: Span): Promise<string> {
    let [level, first, count] = [0, start, end - start];
    while (count >= TILE_WIDTH) [level, first, count] = [level + 1, first / TILE_WIDTH, count / TILE_WIDTH];
    const [tile, offset] = [Math.floor(first / TILE_WIDTH), first % TILE_WIDTH];
    const key = `${level}/${tile}`;
    const hashes = this.tiles.get(key) ?? (await this.store.tile(level, tile));
    this.tiles.set(key, hashes);
    return Frontier.over(hashes.slice(offset, offset + count)).root;
  }
}
