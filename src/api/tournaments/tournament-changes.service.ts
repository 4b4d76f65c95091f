import { Injectable } from '@nestjs/common';
import { chipsOf } from '../../core/books/chips.js';
import type { TournamentTerms } from '../../core/books/tournament.js';
import { tournamentNotOpen } from '../../core/play/entry.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';
import { newId } from '../../store/database/ids.js';
import type { Change } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { PlayersService } from '../players/players.service.js';
import { TablesService } from '../tables/tables.service.js';
import { Settler } from './settler.js';
import { defineTerms } from './terms.js';
import { present, meantFor, takes } from './tournament.js';
import type { CreateTournamentDto, TournamentDto } from './tournaments.dto.js';
import { TournamentsStore } from './tournaments.store.js';

const UNTOUCHED = { entrants: 0, hasBets: false, closedAt: null, cancelled: false, paid: 0, settled: false };

/** Creates and cancels tournaments. */
@Injectable()
export class TournamentChangesService {
  constructor(
    private readonly store: TournamentsStore,
    private readonly settler: Settler,
    private readonly tables: TablesService,
    private readonly players: PlayersService,
    private readonly ledger: LedgerStore,
    private readonly currencies: CurrenciesService,
    private readonly commands: CommandRunner,
  ) {}

  create(request: CommandRequest, dto: CreateTournamentDto): Promise<Outcome<TournamentDto>> {
    return this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        await this.currencies.check(dto);
        const table = await this.tables.get(dto.tableId);
        if (table.retiredAt)
          throw new Problem('table-retired', `Table ${table.id} is retired. Choose another.`);
        const invited = dto.invited && (await this.players.idsOf(dto.invited, '/invited'));
        const terms = defineTerms(dto, invited, table, now);
        await this.requireEligible(invited ?? [], terms);
        const id = newId();
        const { name, paused, live } = table;
        const change: Change = {
          conditions: [{ kind: 'table-unchanged', id: table.id, name, paused, live }],
          writes: [
            { kind: 'create-tournament', id, chips: chipsOf(terms), terms },
            logEntry('tournament-created', id, { details: terms }),
          ],
        };
        return replying(
          change,
          present({ id, terms, createdAt: new Date(now).toISOString(), ...UNTOUCHED }, now),
        );
      },
    });
  }

  async cancel(request: CommandRequest, id: string, dto?: ReasonDto): Promise<Outcome<TournamentDto>> {
    const outcome = await this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        const tournament = meantFor(request.caller, await this.store.find(id));
        if (tournament.cancelled) return replying(null, present(tournament, now));
        if (tournament.hasBets)
          throw new Problem(
            'tournament-under-way',
            'The first bet has been placed, so nobody can cancel the tournament. It is paid at its end.',
          );
        if (tournament.closedAt || now >= Date.parse(tournament.terms.endsAt))
          throw tournamentNotOpen('has ended, and cannot be cancelled', { endedAt: tournament.terms.endsAt });
        const change: Change = {
          conditions: [{ kind: 'tournament-closable', id, onlyUnplayed: true }],
          writes: [{ kind: 'close-tournament', id, cancels: true }, logEntry('tournament-cancelled', id)],
        };
        return replying(change, present({ ...tournament, cancelled: true }, now));
      },
    });
    await this.settler.hurry(id);
    return outcome;
  }

  private async requireEligible(invited: string[], terms: TournamentTerms): Promise<void> {
    const holders = await this.ledger.holdersOf(invited);
    const errors = invited.flatMap((id, place) => {
      const holder = holders.get(id);
      if (holder && takes(terms, holder)) return [];
      return {
        pointer: `/invited/${place}`,
        detail: "has other chips or another brand than the tournament's",
      };
    });
    if (errors.length > 0) throw invalidRequest(...errors);
  }
}
