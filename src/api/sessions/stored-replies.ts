import { Injectable } from '@nestjs/common';
import type { RoundRecord } from '../../core/engine/record.js';
import { roundOf } from '../../core/history/round-row.js';
import type { Caller } from '../../core/identity/caller.js';
import { type Bookmark, sessionAt } from '../../core/play/bookmark.js';
import type { Player } from '../../core/play/circumstances.js';
import type { Session } from '../../core/play/session.js';
import { heldBy } from '../../core/play/spending.js';
import { type SessionView, viewOf } from '../../core/play/view.js';
import { visibleTo } from '../../core/play/visibility.js';
import type { KeptReply } from '../../store/writes/idempotency.js';
import { Loader } from '../../store/writes/loader.js';
import { PlayersService } from '../players/players.service.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { TablesService } from '../tables/tables.service.js';

/** Gives a session's reply again, from the bookmark that its idempotency key kept. */
@Injectable()
export class StoredReplies {
  constructor(
    private readonly loader: Loader,
    private readonly rounds: RoundsStore,
    private readonly players: PlayersService,
    private readonly tables: TablesService,
  ) {}

  /** `named` is the session that the request names now, which for `current` may be another, or none. */
  async replay(
    caller: Caller,
    kept: KeptReply,
    player: Player | null,
    named: Session | null,
  ): Promise<SessionView> {
    const bookmark = JSON.parse(kept.reply ?? '') as Bookmark;
    const [subjectId, , , , seats] = bookmark;
    const session = visibleTo(caller, await this.sessionOf(subjectId, named));
    const [round, revealedSeed] =
      subjectId === session.id ? [null, null] : await this.round(subjectId, session);
    const players = await this.players.withIds(seats.map(([, playerId]) => playerId));
    const then = sessionAt(bookmark, session, round, players, revealedSeed);
    return viewOf(then, caller.id, heldBy(player, kept), await this.tables.definition(session.tableId));
  }

  /** The subject is a session or one of its rounds. A round is under way before it is in the history. */
  private async sessionOf(id: string, named: Session | null): Promise<Session | null> {
    if (named && (named.id === id || named.round?.id === id)) return named;
    const round = (await this.rounds.underWay({ id }, 1)).at(0) ?? (await this.rounds.find(id));
    return (await this.loader.load({ sessionId: round?.sessionId ?? id })).session;
  }

  /** As it was stored, and apart from it a seed that has come out since. */
  private async round(id: string, { round }: Session): Promise<[RoundRecord, string | null]> {
    if (round?.id === id) return [round, null];
    const row = await this.rounds.find(id);
    if (!row) throw new Error(`round ${id} of a stored reply is missing from the history`);
    return [roundOf(row), row.revealedSeed];
  }
}
