import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { isUuid, newId } from '../database/ids.js';
import { Loader, type LoadQuery, type Snapshot } from '../commands/loader.js';
import { type Call, type Caller, type PlayerCaller, playerFilter } from '../http/caller.js';
import { CommandRunner, type Decision } from '../commands/command-runner.js';
import { type Page, Pager } from '../http/paging.js';
import { notFound, Problem } from '../problems/problem.js';
import { DEFAULT_TABLE_ID } from '../tables/table.js';
import { TablesService } from '../tables/tables.service.js';
import { tableRetiredProblem } from './betting.js';
import { type SessionView, showSession, viewOf, withBalance } from './session-view.js';
import { newShoe, parseSession, seatFor, type Session, stateOf } from './session.js';
import type { OpenSessionDto, SessionDto, SessionsQuery } from './sessions.dto.js';
import { canSee } from './visibility.js';

const MAX_OPEN_SESSIONS = 100;
const pager = Pager.byId('sessions');

export function sessionQuery(id: string): LoadQuery {
  return isUuid(id) ? { sessionId: id } : {};
}

export function visibleSession(snapshot: Snapshot, caller: Caller): Session {
  const session = snapshot.session && parseSession(snapshot.session);
  if (!session || !canSee(caller, session)) throw notFound('session');
  return session;
}

/** Opens, reads and lists sessions. */
@Injectable()
export class SessionsService {
  constructor(
    private readonly database: Database,
    private readonly loader: Loader,
    private readonly commands: CommandRunner,
    private readonly tables: TablesService,
    private readonly settings: Settings,
  ) {}

  open(call: Call<PlayerCaller>, dto: OpenSessionDto): Promise<SessionDto> {
    return this.commands.run({
      request: { call, dto },
      load: { playerId: call.caller.id },
      find: () => call.caller,
      decide: (player, now) => this.decideOpening(player, dto, now),
      finish: (view: SessionView, wallet) => withBalance(view, wallet?.balance ?? null),
    });
  }

  async find({ caller, snapshot }: Call, id: string): Promise<Session> {
    return visibleSession(snapshot ?? (await this.loader.load(sessionQuery(id))), caller);
  }

  async get(call: Call, id: string): Promise<SessionDto> {
    return showSession(await this.find(call, id), call.caller);
  }

  async list(caller: Caller, query: SessionsQuery): Promise<Page<SessionDto>> {
    const [before] = pager.after(query);
    const isLobby = query.shared === true && query.playerId === undefined;
    const playerId = isLobby ? undefined : playerFilter(caller, query.playerId);
    const where = {
      id: { lt: before },
      shared: query.shared,
      status: query.status ?? (isLobby ? 'open' : undefined),
      tableId: query.tableId,
      sandbox: caller.role === 'player' ? caller.sandbox : undefined,
      players: playerId ? { some: { playerId } } : undefined,
    };
    const rows = await this.database.run((prisma) =>
      prisma.session.findMany({
        where,
        select: { id: true },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    const { data, nextCursor } = pager.page(query, rows, ({ id }) => ({ sessionId: id }));
    const snapshots = await this.loader.loadAll(data);
    return {
      data: snapshots.map((snapshot) => showSession(visibleSession(snapshot, caller), caller)),
      nextCursor,
    };
  }

  private async decideOpening(
    player: PlayerCaller,
    dto: OpenSessionDto,
    now: number,
  ): Promise<Decision<SessionView>> {
    const { tableId = DEFAULT_TABLE_ID, shared = false } = dto;
    if ((await this.tables.get(tableId)).retiredAt) throw tableRetiredProblem(tableId);
    const open = await this.database.run((prisma) =>
      prisma.session.count({ where: { ownerId: player.id, status: 'open' } }),
    );
    if (open >= MAX_OPEN_SESSIONS) {
      throw new Problem(
        'too-many-sessions',
        `A player may have ${MAX_OPEN_SESSIONS} sessions open. Close one, or play on in one.`,
      );
    }

    const at = new Date(now).toISOString();
    const dueAt = now + this.settings.abandonSeconds * 1000;
    const identity = { id: newId(), tableId, ownerId: player.id, shared, sandbox: player.sandbox };
    const session: Session = {
      ...identity,
      status: 'open',
      version: 0,
      turnVersion: 0,
      createdAt: at,
      changedAt: now,
      dueAt,
      shoe: newShoe(1, at),
      seats: shared ? [seatFor(1, player)] : [],
      stackedCards: [],
      clientSeeds: [],
      offers: [],
      round: null,
    };
    return {
      change: {
        at,
        walletId: player.id,
        newSession: {
          ...identity,
          maxOpen: MAX_OPEN_SESSIONS,
          dueAt: new Date(dueAt).toISOString(),
          state: stateOf(session),
        },
        sessionPlayer: { playerId: player.id, sessionId: session.id },
      },
      draft: viewOf(session, player.id),
    };
  }
}
