/** Anyone can be a guest, with a sandbox player's token or with none, so guests must not use up what the others need. */
export type Kind = 'staff' | 'live' | 'guest';

/** Somebody who competes for a shared resource. */
export interface Party {
  id: string;
  kind: Kind;
}

function moveToBack<Key, Value>(map: Map<Key, Value>, key: Key): void {
  const value = map.get(key);
  if (value !== undefined && map.delete(key)) map.set(key, value);
}

/** A queue in which the kinds take turns, and so do the parties of each kind. A party's own items keep their order. */
export class Turns<Item extends { party: Party }> {
  private readonly kinds = new Map<Kind, Map<string, Set<Item>>>();

  add(item: Item): void {
    const { id, kind } = item.party;
    const parties = this.kinds.get(kind) ?? new Map<string, Set<Item>>();
    this.kinds.set(kind, parties.set(id, (parties.get(id) ?? new Set<Item>()).add(item)));
  }

  delete(item: Item): void {
    const { id, kind } = item.party;
    const parties = this.kinds.get(kind);
    const items = parties?.get(id);
    items?.delete(item);
    if (items?.size === 0) parties?.delete(id);
  }

  itemsOf({ id, kind }: Party): ReadonlySet<Item> {
    return this.kinds.get(kind)?.get(id) ?? new Set();
  }

  partiesOf(kind: Kind): number {
    return this.kinds.get(kind)?.size ?? 0;
  }

  /** The item whose turn it is, of those kinds and parties that may go. It stays in the queue. */
  next(
    kindMayGo: (kind: Kind) => boolean = () => true,
    partyMayGo: (id: string) => boolean = () => true,
  ): Item | undefined {
    for (const [kind, parties] of this.kinds) {
      if (!kindMayGo(kind)) continue;
      for (const [id, [oldest]] of parties) if (partyMayGo(id)) return oldest;
    }
    return undefined;
  }

  nextWithStaffFirst(): Item | undefined {
    return this.next((kind) => kind === 'staff') ?? this.next();
  }

  /** Sends a party that has had its turn, and its kind, to the back. */
  served({ id, kind }: Party): void {
    const parties = this.kinds.get(kind);
    if (parties) moveToBack(parties, id);
    moveToBack(this.kinds, kind);
  }
}
