import { Injectable } from '@nestjs/common';
import { moverOf, type PlayerCaller } from '../../core/identity/caller.js';
import { bookmarkOf } from '../../core/play/bookmark.js';
import type { Player, Circumstances, Table } from '../../core/play/circumstances.js';
import { dueAt, passTime } from '../../core/play/deadlines.js';
import { type Move, play, requirePermitted, stakeOf } from '../../core/play/moves.js';
import type { Step } from '../../core/play/session-update.js';
import { type Session, successorOf } from '../../core/play/session.js';
import { type Funds, heldBy } from '../../core/play/spending.js';
import { type SessionView, viewOf } from '../../core/play/view.js';
import { visibleTo } from '../../core/play/visibility.js';
import { invalidRequest, notFound } from '../../core/problems/problem.js';
import { Metrics } from '../../runtime/metrics.js';
import { packageVersion } from '../../runtime/package-files.js';
import { Settings } from '../../runtime/settings.js';
import { newId } from '../../store/database/ids.js';
import {
  type Command,
  CommandRunner,
  type Decision,
  type Outcome,
} from '../../store/writes/command-runner.js';
import { type CommandRequest, keyIdIn } from '../../store/writes/idempotency.js';
import type { Snapshot } from '../../store/writes/loader.js';
import { SessionMemory } from '../../store/writes/session-memory.js';
import { withSuits } from '../http/card-fields.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { TablesService } from '../tables/tables.service.js';
import type { ConfirmedDebit } from '../wallets/debits.js';
import { type Held, HOLDING_BACK, type Paid } from '../wallets/payments.js';
import { SECURE_CHANCE } from './chance.js';
import { creditsOf } from './credits.js';
import { keepingCurrent } from './current-session.js';
import { entryRowOf } from './entry-writes.js';
import { changeOf, creationOf } from './session-change.js';
import type { ActDto, CloseSessionDto, PlaceBetsDto, TakeSeatDto } from './sessions.dto.js';
import { staffLogEntry } from './staff-log-entry.js';
import { StoredReplies } from './stored-replies.js';
import { type Made, requirePaidFor, type UnpaidMove, WalletPlay } from './wallet-play.js';

const RELEASE = packageVersion();

type PlayerRequest = CommandRequest<PlayerCaller>;
type Attempted = Made | UnpaidMove | Held;
type Answer = Promise<Outcome<SessionView>>;

/** Runs the engine for whatever changes a session: a request, the passing of time, or a recovery. */
@Injectable()
export class GameService {
  private readonly listeners: ((session: Session) => void)[] = [];

  constructor(
    private readonly commands: CommandRunner,
    private readonly memory: SessionMemory,
    private readonly replies: StoredReplies,
    private readonly tables: TablesService,
    private readonly wallets: WalletPlay,
    private readonly metrics: Metrics,
    private readonly settings: Settings,
  ) {}

  /** The listener hears of each change that this replica commits. */
  onChange(listener: (session: Session) => void): void {
    this.listeners.push(listener);
  }

  bet(request: PlayerRequest, id: string, dto: PlaceBetsDto): Answer {
    return this.move(
      request,
      id,
      { type: 'bet', ...dto, stackedCards: dto.stackedCards && withSuits(dto.stackedCards) },
      dto,
    );
  }

  act(request: PlayerRequest, id: string, dto: ActDto): Answer {
    if (dto.amount !== undefined && dto.action !== 'insurance')
      throw invalidRequest({ pointer: '/amount', detail: 'goes with insurance only' });
    return this.move(request, id, { type: 'act', ...dto }, dto);
  }

  takeSeat(request: PlayerRequest, id: string, dto: TakeSeatDto): Answer {
    return this.move(request, id, { type: 'take-seat', ...dto }, dto);
  }

  leaveSeat(request: CommandRequest, id: string, seat: number, dto?: ReasonDto): Answer {
    return this.move(request, id, { type: 'leave-seat', seat }, dto);
  }

  close(request: CommandRequest, id: string, dto?: CloseSessionDto): Answer {
    const finish = { type: 'finish', because: 'staff' } as const;
    return this.move(request, id, dto?.finish ? finish : { type: 'close' }, dto);
  }

  /** Does what is due. Gives the session if nothing was, and null if time has changed it. */
  passTime(sessionId: string, outageEnd: (now: number) => number): Promise<Session | null> {
    return this.commands.reply<Session | null>({
      sessionId,
      decide: async (snapshot) => {
        const { session, now } = snapshot;
        if (!session) throw notFound('session');
        const table = await this.tables.definition(session.tableId);
        const step = passTime(session, this.circumstances(snapshot, table), outageEnd(now));
        if (!step) return { change: null, finish: () => session };
        return this.decision(step, null, () => {
          this.metrics.timerLag.observe(Math.max(0, now - (dueAt(session, this.settings) ?? now)) / 1000);
          void this.wallets.sendCredits(creditsOf(step));
          return null;
        });
      },
    });
  }

  /** Plays out the round under way with no say from its players, and closes the session. Says whether there was one. */
  finish(sessionId: string, because: 'recovery' | 'tournament-end'): Promise<boolean> {
    return this.commands.reply<boolean>({
      sessionId,
      decide: async (snapshot) => {
        const { session } = snapshot;
        if (session?.status !== 'open') return { change: null, finish: () => false };
        const circumstances = this.circumstances(snapshot, await this.tables.definition(session.tableId));
        const step = play(session, { type: 'finish', because }, null, circumstances);
        const decision = this.decision(step, null, () => step.events.length > 0);
        // An entrant keeps its chips and the rounds that it has left.
        if (
          step.session.closedBecause === 'recovery' &&
          session.entry &&
          snapshot.now < session.entry.endsAt
        ) {
          const successor = successorOf(step.session, newId(), circumstances);
          const row = entryRowOf(successor);
          decision.change?.writes.push(...creationOf(successor, this.settings), {
            kind: 'score-entry',
            ...row,
          });
        }
        return decision;
      },
    });
  }

  circumstances(
    { now, tableStatus }: Pick<Snapshot, 'now' | 'tableStatus'>,
    table: Table,
    credential?: Circumstances['credential'],
  ): Circumstances {
    return {
      now,
      table,
      tableStatus,
      patience: this.settings,
      chance: SECURE_CHANCE,
      release: RELEASE,
      credential,
    };
  }

  private move(request: CommandRequest, sessionId: string, move: Move, dto?: object): Answer {
    const { caller } = request;
    const command: Omit<Command<Made>, 'decide'> = {
      request,
      dto,
      sessionId,
      admit: ({ session }) => requirePermitted(visibleTo(caller, session), move, caller.role === 'player'),
      replay: async (kept, { session, player }) => ({
        view: await this.replies.replay(caller, kept, player, session),
      }),
    };
    return this.wallets.make(request, {
      run: (paid) =>
        this.commands.run<Attempted>({
          guess: this.memory.take(sessionId, caller.id),
          decide: async (snapshot) =>
            keepingCurrent(await this.decideMove(request, move, snapshot, paid), sessionId, move, snapshot),
          ...command,
        }),
      replayOr: (error) => this.commands.run({ ...command, decide: () => Promise.reject(error as Error) }),
    });
  }

  private async decideMove(
    request: CommandRequest,
    move: Move,
    snapshot: Snapshot,
    paid?: Paid<UnpaidMove>,
  ): Promise<Decision<Attempted>> {
    const { caller } = request;
    const { player, now } = snapshot;
    if (player?.account.wallet?.keyHeld && !paid) return HOLDING_BACK;
    const session = visibleTo(caller, snapshot.session);
    const credential = caller.role === 'player' ? moverOf(caller) : undefined;
    const circumstances = this.circumstances(
      snapshot,
      await this.tables.definition(session.tableId),
      credential,
    );
    if (player?.account.wallet) {
      // A tournament's rounds take no money, and `current` may have become one since the debit.
      const stake = session.entry ? null : stakeOf(session, move, player, circumstances);
      if (paid) requirePaidFor(stake, session, paid, now);
      else if (stake) return this.wallets.decideDebit(stake, session, player, now, keyIdIn(request));
    }

    const step = play(session, move, player, circumstances);
    const reply = (funds: Funds): Made => ({
      view: viewOf(step.session, caller.id, heldBy(player, funds), circumstances.table),
      credits: creditsOf(step),
      mover: player,
    });
    const decision = this.decision(step, player, reply, paid?.debit);
    if (caller.role === 'staff') decision.change?.writes.push(staffLogEntry(session, move, step));
    return decision;
  }

  private decision<Reply>(
    step: Step,
    player: Player | null,
    reply: (funds: Funds) => Reply,
    debit?: ConfirmedDebit,
  ): Decision<Reply> {
    const { session } = step;
    return {
      change: changeOf(step, player, this.settings, debit),
      keep: () => JSON.stringify(bookmarkOf(session)),
      finish: (funds) => {
        this.memory.remember(session, player, funds.balance ?? 0);
        for (const listener of this.listeners) listener(session);
        this.count(step);
        return reply(funds);
      },
    };
  }

  private count({ session: { round, chips, brand, entry }, events }: Step): void {
    if (events.length > 0 && !entry && round?.phase === 'settled')
      this.metrics.countRound(chips, brand, round.seats);
  }
}
