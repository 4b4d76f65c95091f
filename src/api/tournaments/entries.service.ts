import { Injectable } from '@nestjs/common';
import { arePlayChips, PLAY_CHIPS } from '../../core/books/chips.js';
import { type Entered, referenceOf } from '../../core/books/tournament.js';
import type { PlayerCaller } from '../../core/identity/caller.js';
import type { Player } from '../../core/play/circumstances.js';
import { tournamentNotOpen } from '../../core/play/entry.js';
import { newSession, requireBetsTaken, type Session } from '../../core/play/session.js';
import { whyUnaffordable } from '../../core/play/spending.js';
import { Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { newId } from '../../store/database/ids.js';
import type { Change } from '../../store/writes/change.js';
import { CommandRunner, type Decision, type Outcome } from '../../store/writes/command-runner.js';
import { type CommandRequest, keyIdIn } from '../../store/writes/idempotency.js';
import type { Snapshot } from '../../store/writes/loader.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { playerOf } from '../players/player-of.js';
import { entryRowOf } from '../sessions/entry-writes.js';
import { GameService } from '../sessions/game.service.js';
import { conditionsOfStake, openingOf } from '../sessions/session-change.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { statusFor } from '../tables/table.js';
import { TablesService } from '../tables/tables.service.js';
import { Debits, requireInTime, storingOf } from '../wallets/debits.js';
import { addDebit } from '../wallets/pass-through.js';
import { type Held, HOLDING_BACK, type Paid, Payments, type Unpaid } from '../wallets/payments.js';
import { holderOf } from '../wallets/wallet-call.js';
import { EntriesStore } from './entries.store.js';
import { meantFor, type Tournament } from './tournament.js';
import { type EntryDto, MAX_ENTRANTS } from './tournaments.dto.js';
import { TournamentsStore } from './tournaments.store.js';

type PlayerRequest = CommandRequest<PlayerCaller>;

const roomIn = ({ terms }: Tournament): number => terms.maxEntrants ?? MAX_ENTRANTS;

function requireEnterable(tournament: Tournament, now: number): void {
  const { terms, cancelled, closedAt, entrants } = tournament;
  if (cancelled) throw tournamentNotOpen('was cancelled');
  if (closedAt || now >= Date.parse(terms.endsAt))
    throw tournamentNotOpen(`ended at ${terms.endsAt}`, { endedAt: terms.endsAt });
  if (entrants >= roomIn(tournament))
    throw new Problem('tournament-full', `The tournament has all its ${entrants} entrants. Enter another.`);
}

function requireFee({ terms: { entryFee } }: Tournament, player: Player, now: number): void {
  const problem = entryFee > 0 && whyUnaffordable(player, entryFee, now, () => 'It is the entry fee.');
  if (problem) throw problem;
}

/** Enters players. The fee, the entry and its session are one change. */
@Injectable()
export class EntriesService {
  constructor(
    private readonly tournaments: TournamentsStore,
    private readonly entries: EntriesStore,
    private readonly tables: TablesService,
    private readonly sessions: SessionsService,
    private readonly game: GameService,
    private readonly payments: Payments,
    private readonly debits: Debits,
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
  ) {}

  enter(request: PlayerRequest, id: string): Promise<Outcome<EntryDto>> {
    return this.payments.run<EntryDto, Unpaid>(request, {
      run: (paid) =>
        this.commands.run({ request, decide: (snapshot) => this.decide(request, id, snapshot, paid) }),
      replayOr: (error) => this.commands.run({ request, decide: () => Promise.reject(error as Error) }),
    });
  }

  private async decide(
    request: PlayerRequest,
    id: string,
    snapshot: Snapshot,
    paid?: Paid,
  ): Promise<Decision<EntryDto | Unpaid | Held>> {
    const [player, { now }] = [playerOf(snapshot), snapshot];
    if (player.account.wallet?.keyHeld && !paid) return HOLDING_BACK;
    const tournament = meantFor(request.caller, await this.tournaments.find(id));
    const earlier = (await this.entries.of(player.id, [tournament])).get(id);
    if (earlier)
      throw new Problem('already-exists', `You have entered already. Your session is ${earlier.sessionId}.`);
    requireEnterable(tournament, now);
    const session = await this.sessionFor(tournament, player, now);
    requireFee(tournament, player, now);

    const { entryFee: amount, tableId } = tournament.terms;
    const opening = openingOf(session, this.settings);
    const change: Change = {
      conditions: [
        ...opening.conditions,
        ...conditionsOfStake({ amount, opensRound: false }, player, session.createdAt),
        { kind: 'tournament-enterable', id, playerId: player.id, most: roomIn(tournament) - 1 },
      ],
      writes: [],
    };
    const reference = referenceOf(id);
    const holder = holderOf(player);
    if (paid) {
      requireInTime(paid.debit, now);
      addDebit(change, paid.debit);
    } else if (holder && amount > 0) {
      const debit = this.debits.draft(
        holder,
        { amount, purpose: 'entry-fee', round: reference, tableId },
        now,
      );
      const storing = storingOf(debit, change.conditions, keyIdIn(request));
      return { change: storing, provisional: true, finish: () => ({ debit }) };
    }

    if (amount > 0)
      change.writes.push({
        kind: 'move-chips',
        accountId: player.account.id,
        type: 'entry-fee',
        amount: -amount,
        reference,
      });
    const row = entryRowOf(session);
    const { playerId, sessionId, chips, roundsLeft } = row;
    const details: Entered = { tournamentId: id, sessionId };
    change.writes.push(
      ...opening.writes,
      { kind: 'enter-tournament', ...row },
      logEntry('tournament-entered', playerId, { details }),
    );
    return replying(change, { playerId, sessionId, chips, roundsLeft });
  }

  private async sessionFor({ id, terms }: Tournament, player: Player, now: number): Promise<Session> {
    const table = await this.tables.get(terms.tableId);
    // The table need not be live, any more than for play chips.
    const circumstances = this.game.circumstances({ now, tableStatus: statusFor(PLAY_CHIPS, table) }, table);
    const session = newSession(newId(), player, false, circumstances);
    requireBetsTaken(circumstances);
    await this.sessions.requireRoomFor(player.id);
    const entry = {
      tournamentId: id,
      startsAt: Date.parse(terms.startsAt),
      endsAt: Date.parse(terms.endsAt),
      minBet: table.minBet,
      chips: terms.startingChips,
      roundsLeft: terms.rounds,
    };
    // Its chips are not money, so it has no currency.
    return { ...session, chips: arePlayChips(session.chips) ? PLAY_CHIPS : 'live', entry };
  }
}
