import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import { hundredthsOf } from '../../core/books/prizes.js';
import type { Score, TournamentTerms } from '../../core/books/tournament.js';
import {
  Brand,
  brandId,
  Currency,
  CurrencyAndBrandQuery,
  currencyFilter,
} from '../currencies/currencies.dto.js';
import { type Page, PageOf, PageQuery } from '../http/paging.js';
import { playerName } from '../http/player-name.js';
import { ABOUT_REASON, reasonText } from '../http/reason.dto.js';
import { Chips, Choice, Flag, Fraction, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import {
  choice,
  flag,
  inQuery,
  type Kind,
  listOf,
  Needed,
  Optional,
  text,
  time,
  whole,
} from '../http/request-fields.js';
import { playerIdOrMe } from '../players/players.dto.js';
import { tableSlug } from '../tables/tables.dto.js';

export const MAX_ENTRANTS = 100_000;
export const MAX_DAYS_AHEAD = 366;
const MAX_ROUNDS = 1000;
const MAX_PLACES = 1000;
const MAX_INVITED = 1000;
/** With these, no pool is larger than a deposit may make a balance. */
const MAX_FEE = 1_000_000_000;
const MAX_CHIPS = 1_000_000_000_000;

const TOURNAMENT_STATUSES = ['scheduled', 'running', 'finished', 'cancelled'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

const nullable = true;

const percent: Kind = {
  schema: { type: 'number', minimum: 0.01, maximum: 100 },
  expected: 'a number from 0.01 to 100 with at most two decimals',
  accepts: (value) =>
    typeof value === 'number' && value > 0 && value <= 100 && hundredthsOf(value) / 100 === value,
  cause: whole(1, 100).cause,
};

const ABOUT = {
  name: 'Shown to players.',
  tableId: 'It gives the rules and the bet limits, and need not be live.',
  endsAt: 'Rounds under way are then played out, and each unplayed one costs the minimum bet.',
  rounds: 'How many each entrant plays.',
  startingChips: 'What each entrant plays with. They are good nowhere else.',
  entryFee: "From the entrant's account or wallet, into the pool.",
  addedPrize: 'What the house adds to the pool.',
  prizePercents: "Each place's share of the pool, from the first. They add up to 100.",
};

@ApiSchema({ name: 'CreateTournament' })
export class CreateTournamentDto {
  @Needed(text(100), ABOUT.name) name!: string;
  @Needed(tableSlug, ABOUT.tableId) tableId!: string;
  @Optional(time, 'The first moment for a bet. Now by default. Players can enter before.') startsAt?: Date;
  @Needed(time, `${ABOUT.endsAt} For live chips, at most ${MAX_DAYS_AHEAD} days ahead.`) endsAt!: Date;
  @Needed(whole(1, MAX_ROUNDS), ABOUT.rounds) rounds!: number;
  @Needed(whole(1, MAX_CHIPS), ABOUT.startingChips) startingChips!: number;
  @Optional(whole(0, MAX_FEE), ABOUT.entryFee, { default: 0 }) entryFee?: number;
  @Optional(whole(0, MAX_CHIPS), ABOUT.addedPrize, { default: 0 }) addedPrize?: number;
  @Needed(listOf(percent, 1, MAX_PLACES), ABOUT.prizePercents) prizePercents!: number[];
  @Optional(flag, 'True is for sandbox players, with fees and prizes in play chips.', { default: false })
  sandbox?: boolean;
  @Optional(
    currencyFilter,
    "Of its entrants, fees and prizes. The table's by default. `NONE` is plain chips.",
  )
  currency?: string;
  @Optional(
    brandId,
    "Only this brand's players. The table's by default. With none, every brand's meet in it.",
  )
  brand?: string;
  @Optional(whole(1, MAX_ENTRANTS), `Without it, ${MAX_ENTRANTS} may enter.`) maxEntrants?: number;
  @Optional(
    listOf(playerName, 1, MAX_INVITED),
    'Only these players see it. Each is an id or `external:<id>`.',
  )
  invited?: string[];
  @Optional(reasonText, ABOUT_REASON) reason?: string;
}

export class TournamentsQuery extends IntersectionType(PageQuery, CurrencyAndBrandQuery) {
  @Optional(choice(TOURNAMENT_STATUSES), 'Only those with this status.') status?: TournamentStatus;
  @Optional(inQuery(flag), 'Only those for sandbox players, or only those for live ones.') sandbox?: boolean;
}

export class StandingsQuery extends PageQuery {
  @Optional(playerIdOrMe, "Adds this entrant's own row as `player`.") playerId?: string;
}

@ApiSchema({ name: 'TournamentEntry' })
export class EntryDto implements Score {
  @Id('The entrant.') playerId!: string;
  @Id('Where it plays.') sessionId!: string;
  @Chips('As in the standings.') chips!: number;
  @Whole('How many it has not played.') roundsLeft!: number;
}

@ApiSchema({ name: 'Tournament' })
export class TournamentDto implements TournamentTerms {
  @Id('The tournament.') id!: string;
  @Text(ABOUT.name) name!: string;
  @Choice('It is `finished` once every prize is paid, which is soon after `endsAt`.', TOURNAMENT_STATUSES, {
    enumName: 'TournamentStatus',
  })
  status!: TournamentStatus;
  @Text(ABOUT.tableId) tableId!: string;
  @Time('The first moment for a bet.') startsAt!: string;
  @Time(ABOUT.endsAt) endsAt!: string;
  @Whole(ABOUT.rounds) rounds!: number;
  @Chips(ABOUT.startingChips) startingChips!: number;
  @Chips(ABOUT.entryFee) entryFee!: number;
  @Chips(ABOUT.addedPrize) addedPrize!: number;
  @Fraction(ABOUT.prizePercents, { isArray: true }) prizePercents!: number[];
  @Flag('Whether its fees and prizes are play chips.') sandbox!: boolean;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
  @Whole(`Null allows ${MAX_ENTRANTS}.`, { nullable }) maxEntrants!: number | null;
  @Id('Null if it needs no invitation.', { isArray: true, nullable }) invited!: string[] | null;
  @Whole('How many have entered.') entrants!: number;
  @Flag('Whether anyone has bet. It can then no longer be cancelled.') hasBets!: boolean;
  @Chips('Their fees and `addedPrize`.') pool!: number;
  @Time('When it was created.') createdAt!: string;
  @Nested('Yours. Null if you have none, and for staff.', EntryDto, { nullable }) entry!: EntryDto | null;
}

@ApiSchema({ name: 'TournamentPage' })
export class TournamentPageDto extends PageOf(TournamentDto) {}

@ApiSchema({ name: 'TournamentStanding' })
export class StandingDto implements Score {
  @Whole('Equal chips share a rank.') rank!: number;
  @Id('The entrant.') playerId!: string;
  @Text('Show it as text. Empty once the player is erased.') name!: string;
  @Chips('After its last settled round. From the end on, less what its unplayed rounds cost.') chips!: number;
  @Whole('How many it has not played.') roundsLeft!: number;
  @Chips('Null until the tournament is finished.', { nullable }) prize!: number | null;
}

@ApiSchema({ name: 'TournamentStandings' })
export class StandingsDto implements Page<StandingDto> {
  @Nested('Most chips first, and then the earlier entry.', StandingDto, { isArray: true })
  data!: StandingDto[];
  @Text('Pass it as `cursor` for the next page. Null at the end.', { nullable }) nextCursor!: string | null;
  @Nested('With `playerId`. Null if that player has not entered.', StandingDto, { nullable, required: false })
  player?: StandingDto | null;
}
