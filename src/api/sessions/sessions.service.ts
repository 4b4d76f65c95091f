import { Injectable } from '@nestjs/common';
import type { Caller, PlayerCaller } from '../../core/identity/caller.js';
import { bookmarkOf } from '../../core/play/bookmark.js';
import type { Player } from '../../core/play/circumstances.js';
import { newSession, type Session } from '../../core/play/session.js';
import { type Funds, fundsOf, NO_FUNDS } from '../../core/play/spending.js';
import { type SessionView, viewOf } from '../../core/play/view.js';
import { visibleTo } from '../../core/play/visibility.js';
import { Problem } from '../../core/problems/problem.js';
import { Log } from '../../runtime/log.js';
import { Settings } from '../../runtime/settings.js';
import { newId } from '../../store/database/ids.js';
import { CommandRunner, type Decision, type Outcome } from '../../store/writes/command-runner.js';
import { type CommandRequest, keyIdIn } from '../../store/writes/idempotency.js';
import { Loader, type LoadQuery, type Snapshot } from '../../store/writes/loader.js';
import { playerFilter } from '../access/own-player.js';
import { RateLimits } from '../access/rate-limits.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { type Page, Pager } from '../http/paging.js';
import { DEFAULT_TABLE_ID, requireServing, statusFor } from '../tables/table.js';
import { TablesService } from '../tables/tables.service.js';
import { Balances } from '../wallets/balances.js';
import { GameService } from './game.service.js';
import { InvitationsService, refuseCompanyIfPrivate, refuseExternalIds } from './invitations.service.js';
import { refuseResumeIfShared, Resuming, wasResumed, withoutMark } from './resuming.js';
import { MAX_OPEN_SESSIONS, openingOf } from './session-change.js';
import type { OpenSessionDto, SessionsQuery } from './sessions.dto.js';
import { SessionsStore } from './sessions.store.js';
import { StoredReplies } from './stored-replies.js';

const pager = Pager.byId('sessions');

/** A session beside its reader's funds, read at one moment. */
export interface SeenSession {
  session: Session;
  funds: Funds;
}

export interface Opening extends Outcome<SessionView> {
  /** The session was open already. */
  resumed: boolean;
}

function queryFor(caller: Caller, sessionId: string): LoadQuery {
  return { sessionId, playerId: caller.role === 'player' ? caller.id : undefined };
}

function seenBy(caller: Caller, { session, player, now }: Snapshot): SeenSession {
  return { session: visibleTo(caller, session), funds: player ? fundsOf(player, now) : NO_FUNDS };
}

/** Opens, reads and lists sessions. */
@Injectable()
export class SessionsService {
  constructor(
    private readonly store: SessionsStore,
    private readonly limits: RateLimits,
    private readonly loader: Loader,
    private readonly commands: CommandRunner,
    private readonly game: GameService,
    private readonly invitations: InvitationsService,
    private readonly resuming: Resuming,
    private readonly replies: StoredReplies,
    private readonly tables: TablesService,
    private readonly balances: Balances,
    private readonly currencies: CurrenciesService,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async open(request: CommandRequest<PlayerCaller>, dto: OpenSessionDto): Promise<Opening> {
    refuseCompanyIfPrivate(dto);
    refuseExternalIds(request.caller, dto.invited);
    refuseResumeIfShared(dto);
    const { tableId = DEFAULT_TABLE_ID, resume } = dto;
    let owner: Player | null = null;
    let [counted, resumed] = [false, false];
    const { reply, replayed } = await this.commands.run({
      request,
      dto,
      decide: async ({ player, now }) => {
        owner = player;
        const resuming = resume ? await this.resuming.decide(player as Player, tableId) : null;
        resumed = resuming !== null;
        if (resuming) return resuming;
        const decision = await this.decideOpening(player as Player, dto, now);
        if (resume)
          decision.change?.conditions.push({
            kind: 'nothing-to-resume',
            playerId: request.caller.id,
            tableId,
          });
        // Only an opening that would be written counts, and once, however often it is decided.
        if (!counted) this.limits.countNewSession(request.caller.id);
        counted = true;
        return decision;
      },
      replay: (kept, { player }) => {
        resumed = wasResumed(kept);
        return this.replies.replay(request.caller, withoutMark(kept), player, null);
      },
    });
    const balance = replayed ? null : await this.balances.ask(owner, keyIdIn(request));
    return { reply: { ...reply, balance: balance ?? reply.balance }, replayed, resumed };
  }

  async find(caller: Caller, id: string): Promise<SeenSession> {
    return seenBy(caller, await this.loader.load(queryFor(caller, id)));
  }

  async get(caller: Caller, id: string): Promise<SessionView> {
    return this.show(caller, await this.find(caller, id));
  }

  async list(caller: Caller, query: SessionsQuery): Promise<Page<SessionView>> {
    const [before] = pager.after(query);
    await this.currencies.check(query);
    const isLobby = query.shared === true && query.playerId === undefined;
    const playerId = isLobby ? undefined : playerFilter(caller, query.playerId);
    const filter = {
      playerId,
      shared: query.shared,
      status: query.status ?? (isLobby ? 'open' : undefined),
      tableId: query.tableId,
      currency: query.currency,
      brand: query.brand,
      // A player sees all that it has sat in, a tournament's too, whose chips are not its own kind.
      viewer: isLobby && caller.role === 'player' ? caller : undefined,
    };
    const found = this.store.newestFirst(filter, before, query.limit + 1);
    const { data, nextCursor } = await pager.firstOf(query, found);
    const snapshots = await this.loader.loadToShow(data.map(({ id }) => queryFor(caller, id)));
    const views: SessionView[] = [];
    for (const [place, snapshot] of snapshots.entries()) {
      if (snapshot.session) views.push(await this.show(caller, seenBy(caller, snapshot)));
      else this.log.error({ sessionId: data[place].id }, 'a damaged session is left out of a list');
    }
    return { data: views, nextCursor };
  }

  async requireRoomFor(ownerId: string): Promise<void> {
    if ((await this.store.countOpen(ownerId)) < MAX_OPEN_SESSIONS) return;
    throw new Problem(
      'too-many-sessions',
      `A player may have ${MAX_OPEN_SESSIONS} sessions open. Close one, or play on in one.`,
    );
  }

  private async show(caller: Caller, { session, funds }: SeenSession): Promise<SessionView> {
    return viewOf(session, caller.id, funds, await this.tables.definition(session.tableId));
  }

  private async decideOpening(
    owner: Player,
    dto: OpenSessionDto,
    now: number,
  ): Promise<Decision<SessionView>> {
    const { tableId = DEFAULT_TABLE_ID, shared = false } = dto;
    const table = await this.tables.get(tableId);
    requireServing(table, owner);
    const circumstances = this.game.circumstances(
      { now, tableStatus: statusFor(owner.account.chips, table) },
      table,
    );
    const session = {
      ...newSession(newId(), owner, shared, circumstances),
      ...(await this.invitations.companyOf(owner, dto)),
    };
    await this.requireRoomFor(owner.id);
    return {
      change: openingOf(session, this.settings),
      keep: () => JSON.stringify(bookmarkOf(session)),
      finish: (funds) => viewOf(session, owner.id, funds, table),
    };
  }
}
