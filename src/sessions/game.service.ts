import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import type { Change } from '../commands/change.js';
import type { Account, Snapshot } from '../commands/loader.js';
import type { RoundRecord } from '../engine/record.js';
import type { Call, PlayerCaller } from '../http/caller.js';
import { CommandRunner, type Decision } from '../commands/command-runner.js';
import { Metrics } from '../runtime/metrics.js';
import { invalidRequest, Problem } from '../problems/problem.js';
import { logEntry } from '../operations/operator-log.js';
import { TablesService } from '../tables/tables.service.js';
import { placeBets } from './betting.js';
import { act, requireOpen } from './deciding.js';
import { leaveSeat, takeSeat } from './seating.js';
import { SessionUpdate } from './session-update.js';
import { textWithBalance, viewOf } from './session-view.js';
import { roundUnderWay, type Session } from './session.js';
import type { ActDto, PlaceBetsDto, TakeSeatDto } from './sessions.dto.js';
import { sessionQuery, visibleSession } from './sessions.service.js';
import { Streams } from './streams.js';

interface Move {
  dto?: object;
  expectedVersion?: number;
  /** Why the caller may never do this in this session, if so. */
  whyForbidden?(session: Session): string | false;
  /** `player` is the caller, freshly loaded. Staff have none, and only `close` admits them. */
  apply(update: SessionUpdate, player: Account, tableRetired: boolean): void;
}

const onlyShared = ({ shared }: Session): string | false =>
  !shared && 'Only shared sessions have seats to take. In a private one, just bet on any seat.';

function checkVersion({ version, turnVersion }: Session, expected = version): void {
  if (expected < turnVersion || expected > version) {
    throw new Problem(
      'stale-version',
      `The session is at version ${version}, not ${expected}. Read it again before acting.`,
    );
  }
}

function roundOfReply(shown: RoundRecord, session: Session, change: Change): Decision<unknown>['round'] {
  // Closing a session adds its seed to the round that is shown.
  if (shown !== session.round) return { record: JSON.stringify(shown) };
  const record = (change.newRound ?? change.round)?.record ?? JSON.stringify(shown);
  return { record, id: shown.phase === 'settled' ? shown.id : undefined };
}

/** Runs the engine for the requests that change a session. Each gives the session as JSON. */
@Injectable()
export class GameService {
  constructor(
    private readonly commands: CommandRunner,
    private readonly tables: TablesService,
    private readonly streams: Streams,
    private readonly metrics: Metrics,
    private readonly settings: Settings,
  ) {}

  bet(call: Call<PlayerCaller>, id: string, dto: PlaceBetsDto): Promise<string> {
    return this.play(call, id, {
      dto,
      expectedVersion: dto.expectedVersion,
      whyForbidden: ({ shared, sandbox }) =>
        Boolean(dto.stackedCards?.length) &&
        (shared || !sandbox) &&
        'stackedCards is only for a sandbox player in a private session.',
      apply: (update, player, tableRetired) => placeBets(update, player, dto, tableRetired),
    });
  }

  act(call: Call<PlayerCaller>, id: string, dto: ActDto): Promise<string> {
    if (dto.amount !== undefined && dto.action !== 'insurance') {
      throw invalidRequest({ pointer: '/amount', detail: 'goes with insurance only' });
    }
    return this.play(call, id, {
      dto,
      expectedVersion: dto.expectedVersion,
      apply: (update, player) => act(update, player, dto),
    });
  }

  takeSeat(call: Call<PlayerCaller>, id: string, dto: TakeSeatDto): Promise<string> {
    return this.play(call, id, {
      dto,
      whyForbidden: onlyShared,
      apply: (update, player, tableRetired) => takeSeat(update, player, dto.seat, tableRetired),
    });
  }

  leaveSeat(call: Call<PlayerCaller>, id: string, seat: number): Promise<string> {
    return this.play(call, id, {
      whyForbidden: onlyShared,
      apply: (update, player) => leaveSeat(update, player, seat),
    });
  }

  close(call: Call, id: string): Promise<string> {
    const byOperator = call.caller.role === 'operator';
    return this.play(call, id, {
      whyForbidden: ({ shared }) =>
        shared && !byOperator && 'Only the operator closes a shared session. Leave your seats instead.',
      apply(update) {
        if (roundUnderWay(update.session))
          throw new Problem('round-in-progress', 'Close the session when this round is settled.');
        update.close();
        if (byOperator) update.extras.operatorLog = logEntry('session-closed', id, update.at);
      },
    });
  }

  /** Begins a change, for a request or for the timer. */
  async update(session: Session, now: number): Promise<SessionUpdate> {
    return new SessionUpdate(
      session,
      await this.tables.definition(session.tableId),
      now,
      this.settings.abandonSeconds,
    );
  }

  announce({ session, settledRound }: SessionUpdate): void {
    this.streams.changed(session);
    if (!settledRound) return;
    const labels = { kind: session.sandbox ? 'sandbox' : 'live' };
    this.metrics.rounds.inc(labels);
    for (const { wagered, payout } of settledRound.seats) {
      this.metrics.wagered.inc(labels, wagered);
      this.metrics.paid.inc(labels, payout ?? 0);
    }
  }

  private play(call: Call, id: string, move: Move): Promise<string> {
    const playerId = call.caller.role === 'player' ? call.caller.id : undefined;
    return this.commands.run({
      request: { call, dto: move.dto },
      load: { ...sessionQuery(id), playerId },
      find(snapshot: Snapshot) {
        const session = visibleSession(snapshot, call.caller);
        const forbidden = move.whyForbidden?.(session);
        if (forbidden) throw new Problem('forbidden', forbidden);
        return { session, snapshot };
      },
      decide: async ({ session, snapshot }, now) => {
        checkVersion(session, move.expectedVersion);
        requireOpen(session);
        const update = await this.update(session, now);
        move.apply(update, snapshot.player as Account, snapshot.session?.tableRetired === true);
        const change = update.toChange(playerId);
        const { shown, offers, round } = viewOf(session, call.caller.id);
        return {
          change,
          draft: { shown, offers },
          round: round ? roundOfReply(round, session, change) : undefined,
          afterCommit: () => this.announce(update),
        };
      },
      finish: (draft, wallet, record) => textWithBalance(draft, wallet?.balance ?? null, record),
    });
  }
}
