import { Injectable } from '@nestjs/common';
import type { JournalEntry } from '../../core/audit/journal-entry.js';
import { chipsOf } from '../../core/books/chips.js';
import type { Belonging } from '../../core/play/visibility.js';
import type { OperatorLogRow } from '../../store/writes/operator-log.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { RoundsStore } from '../rounds/rounds.store.js';

/** The actions that move a player's or a session's chips, or decide whether they may be staked. */
const ABOUT_CHIPS = new Set<string>([
  'player-created',
  'transfer',
  'limits-changed',
  'reality-check-acknowledged',
  'restriction-added',
  'restriction-lifted',
  'player-unseated',
  'session-closed',
  'tournament-entered',
  'wallet-transaction-resent',
  'wallet-transaction-settled',
] satisfies OperatorLogRow['action'][]);

/** The player or session whose chips a transfer or an action concerns. */
function holderOf({ type, data }: JournalEntry): string | undefined {
  if (type === 'transfer') return data?.playerId;
  return type === 'action' && data && ABOUT_CHIPS.has(data.action) ? data.subjectId : undefined;
}

@Injectable()
export class ChipsReader {
  constructor(
    private readonly ledger: LedgerStore,
    private readonly rounds: RoundsStore,
  ) {}

  /** Gives a function that says which chips and brand each of these entries is about, if any. */
  async read(entries: JournalEntry[]): Promise<(entry: JournalEntry) => Belonging | undefined> {
    const holders = [...new Set(entries.flatMap((entry) => holderOf(entry) ?? []))];
    const known = new Map<string | undefined, Belonging>(await this.ledger.holdersOf(holders));
    const sessions = await this.rounds.sessions(holders.filter((id) => !known.has(id)));
    for (const [id, session] of sessions) known.set(id, session);
    return (entry) => {
      if (entry.type !== 'round') return known.get(holderOf(entry));
      return entry.data ? { chips: chipsOf(entry.data), brand: entry.data.brand ?? null } : undefined;
    };
  }
}
