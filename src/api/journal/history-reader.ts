import { Injectable } from '@nestjs/common';
import type { LedgerLine, LoggedAction } from '../../core/audit/journal-entry.js';
import type { ExportedRound } from '../../core/audit/receipt.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { OperatorLogService } from '../operator-log/operator-log.service.js';
import { RoundsService } from '../rounds/rounds.service.js';
import type { Mark } from './journal.store.js';

export type Data = ExportedRound | LedgerLine | LoggedAction;

const keyOf = (subjectId: string, sequence: number | null = null): string => `${subjectId} ${sequence}`;

/** Finds the rows that entries are about. */
@Injectable()
export class HistoryReader {
  constructor(
    private readonly rounds: RoundsService,
    private readonly ledger: LedgerStore,
    private readonly operatorLog: OperatorLogService,
  ) {}

  /** Gives a function that finds the row of each of these marks, or null if it has gone. */
  async read(marks: Mark[]): Promise<(mark: Mark) => Data | null> {
    const [rounds, transfers, actions] = ['round', 'transfer', 'action'].map((kind) =>
      marks.filter(({ type }) => type === kind),
    );
    const idsOf = (some: Mark[]): string[] => some.map(({ subjectId }) => subjectId);
    const found = new Map<string, Data>();
    if (rounds.length > 0)
      for (const round of await this.rounds.exportedWithIds(idsOf(rounds))) found.set(keyOf(round.id), round);
    if (actions.length > 0)
      for (const action of await this.operatorLog.withIds(idsOf(actions)))
        found.set(keyOf(action.id), action);
    if (transfers.length > 0) {
      const keys = transfers.map(({ subjectId, sequence }) => ({
        playerId: subjectId,
        sequence: sequence ?? 0,
      }));
      for (const entry of await this.ledger.withKeys(keys))
        found.set(keyOf(entry.playerId, entry.sequence), entry);
    }
    return ({ subjectId, sequence }) => found.get(keyOf(subjectId, sequence)) ?? null;
  }
}
