import { Injectable } from '@nestjs/common';
import type { Caller } from '../../core/identity/caller.js';
import { notFound } from '../../core/problems/problem.js';
import { ServiceTime } from '../../store/database/service-time.js';
import { playerMeant } from '../access/own-player.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { type Page, Pager } from '../http/paging.js';
import { EntriesStore, type RankedEntry } from './entries.store.js';
import { hasEnded, present, meantFor, type Tournament } from './tournament.js';
import type {
  StandingDto,
  StandingsDto,
  StandingsQuery,
  TournamentDto,
  TournamentsQuery,
} from './tournaments.dto.js';
import { TournamentsStore } from './tournaments.store.js';

const listPager = Pager.byId<Tournament>('tournaments');
const standingsPager = new Pager<RankedEntry>(
  'standings',
  '(\\d{1,15}):(\\d{1,9})',
  ({ chips, number }) => `${chips}:${number}`,
);

/** Reads tournaments and their standings. */
@Injectable()
export class TournamentsService {
  constructor(
    private readonly store: TournamentsStore,
    private readonly entries: EntriesStore,
    private readonly currencies: CurrenciesService,
    private readonly time: ServiceTime,
  ) {}

  async get(caller: Caller, id: string): Promise<TournamentDto> {
    const tournament = await this.shownTo(caller, id);
    return (await this.withEntries(caller, [tournament], await this.time.now()))[0];
  }

  async list(caller: Caller, query: TournamentsQuery, signal: AbortSignal): Promise<Page<TournamentDto>> {
    const [before] = listPager.after(query);
    await this.currencies.check(query);
    const now = await this.time.now();
    const found = this.store.newestFirst(
      query,
      caller.role === 'player' ? caller : undefined,
      before,
      now,
      signal,
    );
    const { data, nextCursor } = await listPager.firstOf(query, found);
    return { data: await this.withEntries(caller, data, now), nextCursor };
  }

  async standings(caller: Caller, id: string, query: StandingsQuery): Promise<StandingsDto> {
    const [chips, number] = standingsPager.after(query).map(Number);
    const tournament = await this.shownTo(caller, id);
    const isFinished = hasEnded(tournament) && tournament.settled;
    const show = ({ rank, playerId, name, chips, roundsLeft, prize }: RankedEntry): StandingDto => ({
      rank,
      playerId,
      name,
      chips,
      roundsLeft,
      prize: isFinished ? prize : null,
    });
    const rows = await this.entries.following(
      tournament,
      number ? { chips, number } : undefined,
      query.limit + 1,
    );
    const page = standingsPager.page(query, rows, show);
    if (!query.playerId) return page;
    const own = await this.entries.rankedOf(tournament, playerMeant(caller, query.playerId));
    return { ...page, player: own ? show(own) : null };
  }

  /** A player sees those that it may enter or has entered. */
  private async shownTo(caller: Caller, id: string): Promise<Tournament> {
    const tournament = meantFor(caller, await this.store.find(id));
    if (caller.role !== 'player' || tournament.closedAt === null) return tournament;
    if ((await this.entries.of(caller.id, [tournament])).size === 0) throw notFound('tournament');
    return tournament;
  }

  private async withEntries(
    caller: Caller,
    tournaments: Tournament[],
    now: number,
  ): Promise<TournamentDto[]> {
    const entries = caller.role === 'player' ? await this.entries.of(caller.id, tournaments) : undefined;
    return tournaments.map((tournament) => present(tournament, now, entries?.get(tournament.id)));
  }
}
