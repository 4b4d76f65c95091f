import { ApiProperty, ApiSchema, IntersectionType } from '@nestjs/swagger';
import { type Action, ACTIONS } from '../../core/engine/legality.js';
import { MAX_SEATS } from '../../core/engine/rules.js';
import type { SideBetStakes } from '../../core/engine/side-bets.js';
import { MAX_INVITED } from '../../core/play/invitations.js';
import {
  CLOSING_CAUSES,
  type ClosingCause,
  SESSION_STATUSES,
  type SessionStatus,
} from '../../core/play/session.js';
import { type SessionView, type Shortfall, SHORTFALL_CAUSES } from '../../core/play/view.js';
import { Brand, Currency, CurrencyAndBrandQuery } from '../currencies/currencies.dto.js';
import { cardOrRank } from '../http/card-fields.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { playerName } from '../http/player-name.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Chips, Choice, Flag, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import {
  choice,
  flag,
  ifUnquoted,
  inQuery,
  listOf,
  type Kind,
  Needed,
  object,
  Optional,
  whole,
} from '../http/request-fields.js';
import { playerIdOrMe } from '../players/players.dto.js';
import { SideBetStakesDto } from '../rounds/events.dto.js';
import { CommitmentDto, RoundDto } from '../rounds/record.dto.js';
import { DEFAULT_TABLE_ID } from '../tables/table.js';
import { tableSlug } from '../tables/tables.dto.js';

const action = choice(ACTIONS, {
  enumName: 'Action',
  respell: (text) => text.replace(/[ _]/g, '-').replace('double-down', 'double'),
});

/** Wider than any table's limits, so that a bet above them is told so. */
const stake = whole(1, Number.MAX_SAFE_INTEGER);
/**
 * A shoe's seeds are joined by commas, so one inside a seed would hide whose it was. The length is in UTF-16 units,
 * as is the audit's bound on a full table's seeds.
 */
const clientSeed: Kind = {
  schema: { type: 'string', minLength: 1, maxLength: 64 },
  expected: 'text of 1 to 64 printable characters (an emoji counts twice), without a comma',
  accepts: (value) =>
    typeof value === 'string' && value.length <= 64 && /^[^,\p{Cc}\p{Cs}\p{Zl}\p{Zp}]+$/u.test(value),
  cause: ifUnquoted,
};
const seatNumber = whole(1, MAX_SEATS);
const guests = listOf(playerName, 0, MAX_INVITED);
const ABOUT_GUESTS = `Players of your own chips and brand, by id. With \`Act-As\`, also as \`external:<externalId>\`. A session may have ${MAX_INVITED}.`;

@ApiSchema({ name: 'OpenSession' })
export class OpenSessionDto {
  @Optional(
    tableSlug,
    'Where to play. The default takes plain chips, so a player with a currency must name a table.',
    { default: DEFAULT_TABLE_ID },
  )
  tableId?: string;
  @Optional(flag, 'True lets other players watch and take seats.', { default: false }) shared?: boolean;
  @Optional(guests, `With \`shared\`: the only other players who can see it. ${ABOUT_GUESTS}`)
  invited?: string[];
  @Optional(whole(1, MAX_SEATS), 'With `shared`: the most seats that a player may hold, you included.')
  seatsPerPlayer?: number;
  @Optional(flag, 'True gives your open private session at this table, with 200, if you have one.', {
    default: false,
  })
  resume?: boolean;
}

@ApiSchema({ name: 'Invite' })
export class InviteDto {
  @Needed(guests, `The players to add. ${ABOUT_GUESTS}`) invited!: string[];
}

@ApiSchema({ name: 'Bet' })
class BetDto {
  @Needed(stake, "Within the table's limits, and a multiple of its `betStep`.") amount!: number;
  @Optional(seatNumber, "By default the bet's place in the list; in a shared session, your seats in order.")
  seat?: number;
  @Optional(object(SideBetStakesDto), 'Where the table offers them.') sideBets?: SideBetStakes;
}

class VersionedDto {
  @Optional(
    whole(0, Number.MAX_SAFE_INTEGER),
    'The `version` that you were looking at. Refused if the turn or betting window has moved on.',
  )
  expectedVersion?: number;
}

@ApiSchema({ name: 'PlaceBets' })
export class PlaceBetsDto extends VersionedDto {
  @Needed(listOf(object(BetDto), 1, MAX_SEATS), 'One for each seat.') bets!: BetDto[];
  @Optional(
    clientSeed,
    "Your part of the shuffle. It counts in a shoe's first round. Any printable text without a comma.",
  )
  clientSeed?: string;
  @Optional(
    listOf(cardOrRank, 0, 200),
    'Sandbox players in private sessions: cards to draw first, to force a situation. A bare rank is given a suit.',
  )
  stackedCards?: string[];
}

@ApiSchema({ name: 'Act' })
export class ActDto extends VersionedDto {
  @Needed(action, "One of the session's `legalActions`.") action!: Action;
  @Optional(stake, 'For `insurance` only: at most, and by default, half the bet.') amount?: number;
}

@ApiSchema({ name: 'TakeSeat' })
export class TakeSeatDto {
  @Optional(seatNumber, 'The lowest free seat by default.') seat?: number;
}

export class CloseSessionDto extends ReasonDto {
  @Optional(
    inQuery(flag),
    'Staff only: play out the round under way first, with the best actions that stake nothing.',
  )
  finish?: boolean;
}

export class SessionsQuery extends IntersectionType(PageQuery, CurrencyAndBrandQuery) {
  @Optional(
    choice(SESSION_STATUSES),
    'Only open sessions, or only closed ones. The lobby shows open ones by default.',
  )
  status?: SessionStatus;
  @Optional(tableSlug, 'Only sessions at this table.') tableId?: string;
  @Optional(playerIdOrMe, 'Only sessions in which this player has had a seat.') playerId?: string;
  @Optional(inQuery(flag), 'True is the lobby: every shared session that you could join.') shared?: boolean;
}

@ApiSchema({ name: 'SessionShoe' })
class SessionShoeDto extends CommitmentDto {
  @Whole('How many cards it has dealt, the hole card included.') cardsDealt!: number;
  @Whole('How many it still holds.') cardsLeft!: number;
  @Whole(
    'Only where the session gives advice: ten counts of the cards not yet shown, by value and ace first, the hole card included. As in advice, stacked cards count as shown only while their round lasts.',
    { isArray: true, required: false },
  )
  unseen?: number[];
}

@ApiSchema({ name: 'TakenSeat' })
class TakenSeatDto {
  @Whole('The seat.') seat!: number;
  @Id('Who holds it.') playerId!: string;
  @Text("The player's name. Show it as text.") name!: string;
}

const ChipsByAction = (description: string): PropertyDecorator =>
  ApiProperty({ description, type: 'object', additionalProperties: { type: 'integer', format: 'int64' } });

@ApiSchema({ name: 'Shortfall' })
class ShortfallDto implements Shortfall {
  @Choice('Whichever leaves less.', SHORTFALL_CAUSES) cause!: Shortfall['cause'];
  @Chips('What you can still stake.') left!: number;
  @ChipsByAction('What each such action takes in full.') needs!: Shortfall['needs'];
}

@ApiSchema({ name: 'Session' })
export class SessionDto implements SessionView {
  @Id('The session.') id!: string;
  @Text('Its table.') tableId!: string;
  @Id('The player who opened it.') ownerId!: string;
  @Flag('Whether other players may watch and take seats.') shared!: boolean;
  @Id('Only if it is by invitation: who may see it, besides its owner.', { isArray: true, required: false })
  invited?: string[];
  @Whole('Only if it has such a limit: the most seats that a player may hold.', { required: false })
  seatsPerPlayer?: number;
  @Flag('Whether the chips are play chips.') sandbox!: boolean;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
  @Choice('A closed session takes no more play.', SESSION_STATUSES) status!: SessionStatus;
  @Whole('Starts at 0 and rises with each accepted change.') version!: number;
  @Time('When it was opened.') createdAt!: string;
  @Time('When it was closed.', { nullable: true }) closedAt!: string | null;
  @Choice(
    '`empty` is a shared session whose last seat was freed, and `played-out` an entry with no rounds or too few chips left. Null while open, or if release 0.1.0 closed it.',
    CLOSING_CAUSES,
    { nullable: true, enumName: 'ClosingCause' },
  )
  closedBecause!: ClosingCause | null;
  @Nested('Shared sessions only: the seats that are taken.', TakenSeatDto, { isArray: true, required: false })
  seats?: TakenSeatDto[];
  @Id('The tournament that it plays, if any.', { nullable: true }) tournamentId!: string | null;
  @Whole('In a tournament only. A round counts once it is settled.', { required: false }) roundsLeft?: number;
  @Chips('Yours, or in a tournament its chips. Null for staff.', { nullable: true }) balance!: number | null;
  @Choice('Exactly the actions that would be accepted from you now.', ACTIONS, {
    isArray: true,
    enumName: 'Action',
  })
  legalActions!: Action[];
  @ChipsByAction('What each of `legalActions` would stake.') costs!: SessionView['costs'];
  @Nested('Only if your funds rule out an action, or cut insurance below half the bet.', ShortfallDto, {
    required: false,
  })
  shortfall?: ShortfallDto;
  @Nested('The shoe that the next card comes from.', SessionShoeDto) shoe!: SessionShoeDto;
  @Nested('The round under way, else the last one.', RoundDto, { nullable: true }) round!: RoundDto | null;
}

@ApiSchema({ name: 'SessionPage' })
export class SessionPageDto extends PageOf(SessionDto) {}
