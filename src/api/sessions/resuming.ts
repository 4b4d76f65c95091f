import { Injectable } from '@nestjs/common';
import { bookmarkOf } from '../../core/play/bookmark.js';
import type { Player } from '../../core/play/circumstances.js';
import { heldBy } from '../../core/play/spending.js';
import { type SessionView, viewOf } from '../../core/play/view.js';
import { invalidRequest } from '../../core/problems/problem.js';
import type { Decision } from '../../store/writes/command-runner.js';
import type { KeptReply } from '../../store/writes/idempotency.js';
import { Loader } from '../../store/writes/loader.js';
import { TablesService } from '../tables/tables.service.js';
import { unchanged } from './session-change.js';
import type { OpenSessionDto } from './sessions.dto.js';
import { SessionsStore } from './sessions.store.js';

/** Before a kept bookmark, so that a replay has the first reply's status. */
const RESUMED = 'resumed ';

export const wasResumed = ({ reply }: KeptReply): boolean => reply?.startsWith(RESUMED) ?? false;

export const withoutMark = (kept: KeptReply): KeptReply =>
  wasResumed(kept) ? { ...kept, reply: (kept.reply as string).slice(RESUMED.length) } : kept;

export function refuseResumeIfShared({ resume, shared }: OpenSessionDto): void {
  if (resume && shared)
    throw invalidRequest({
      pointer: '/resume',
      detail: 'is only for a private session, so leave out `shared`',
    });
}

@Injectable()
export class Resuming {
  constructor(
    private readonly store: SessionsStore,
    private readonly loader: Loader,
    private readonly tables: TablesService,
  ) {}

  /** Gives the player's open private session at the table, and makes it current. Null if there is none. */
  async decide(owner: Player, tableId: string): Promise<Decision<SessionView> | null> {
    const sessionId = await this.store.toResume(owner.id, tableId);
    if (!sessionId) return null;
    const { session } = await this.loader.load({ sessionId });
    if (session?.status !== 'open') return null;
    const table = await this.tables.definition(tableId);
    return {
      change: {
        conditions: [unchanged(sessionId, session.version, session.changedAt)],
        writes: [{ kind: 'make-current', playerId: owner.id, sessionId }],
      },
      keep: () => RESUMED + JSON.stringify(bookmarkOf(session)),
      finish: (funds) => viewOf(session, owner.id, heldBy(owner, funds), table),
    };
  }
}
