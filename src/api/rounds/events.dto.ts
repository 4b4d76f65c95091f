import { ApiSchema, getSchemaPath } from '@nestjs/swagger';
import { CARD_NAMES } from '../../core/engine/card.js';
import type { ActionEvent, BetEvent, GameEvent, PayoutEvent } from '../../core/engine/events.js';
import { type Action, ACTIONS } from '../../core/engine/legality.js';
import { AUTOMATIC_CAUSES, type AutomaticCause } from '../../core/engine/record.js';
import { SIDE_BET_TYPES, type SideBetStakes } from '../../core/engine/side-bets.js';
import { BONUS_LINES } from '../../core/engine/variants/spanish-21.js';
import { Chips, Choice, Flag, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import { Optional, whole } from '../http/request-fields.js';
import { MAX_BET } from '../tables/tables.dto.js';

@ApiSchema({ name: 'SideBetStakes' })
export class SideBetStakesDto implements SideBetStakes {
  @Optional(whole(1, MAX_BET), 'On the first two cards being of one rank.') perfectPairs?: number;
  @Optional(whole(1, MAX_BET), 'On the first two cards and the upcard making a poker hand.')
  twentyOnePlusThree?: number;
  @Optional(whole(1, MAX_BET), 'On the first two cards and the upcard making 19 to 21.') luckyLucky?: number;
}

const Kind = (type: GameEvent['type']): PropertyDecorator => Choice('The kind of event.', [type]);
const Card = (): PropertyDecorator => Choice('A rank and a suit.', CARD_NAMES, { enumName: 'Card' });

class EventDto {
  @Whole("Counts the round's events from 1.") sequence!: number;
  @Time('When.') at!: string;
}

class SeatEventDto extends EventDto {
  @Whole('The seat.') seat!: number;
}

class MoveEventDto extends SeatEventDto {
  @Id('From format 3: the id of the token that it was sent with.', { required: false }) tokenId?: string;
  @Text('From format 3: the id of a staff key that played for the player, in place of `tokenId`.', {
    required: false,
  })
  keyId?: string;
}

@ApiSchema({ name: 'BetEvent' })
class BetEventDto extends MoveEventDto implements BetEvent {
  @Kind('bet') type!: 'bet';
  @Chips('The bet, on each starting hand.') amount!: number;
  @Nested('The side bets.', SideBetStakesDto) sideBets!: SideBetStakes;
  @Whole('In Switch only: 2, the hands that have `amount` on them.', { required: false }) hands?: number;
  @Chips("In Free Bet only: 0, the house's chips on the hand so far.", { required: false }) freeBet?: number;
}

@ApiSchema({ name: 'CardEvent' })
class CardEventDto extends SeatEventDto {
  @Kind('card') type!: string;
  @Whole("The hand's id.") hand!: number;
  @Card() card!: string;
}

@ApiSchema({ name: 'DealerCardEvent' })
class DealerCardEventDto extends EventDto {
  @Kind('dealer-card') type!: string;
  @Card() card!: string;
}

@ApiSchema({ name: 'HoleCardDealtEvent' })
class HoleCardDealtEventDto extends EventDto {
  @Kind('hole-card-dealt') type!: string;
}

@ApiSchema({ name: 'DealerPeekedEvent' })
class DealerPeekedEventDto extends EventDto {
  @Kind('dealer-peeked') type!: string;
}

@ApiSchema({ name: 'HoleCardRevealedEvent' })
class HoleCardRevealedEventDto extends EventDto {
  @Kind('hole-card-revealed') type!: string;
  @Card() card!: string;
}

@ApiSchema({ name: 'ActionEvent' })
class ActionEventDto extends MoveEventDto implements ActionEvent {
  @Kind('action') type!: 'action';
  @Whole("The hand's id.") hand!: number;
  @Choice('The decision.', ACTIONS, { enumName: 'Action' }) action!: Action;
  @Chips('What it staked; 0 if nothing.') amount!: number;
  @Chips('What the house staked, if the double or split was free.', { required: false }) freeBet?: number;
  @Whole('The id of the hand that a split made.', { required: false }) newHand?: number;
  @Flag('Whether the service chose.') automatic!: boolean;
  @Choice(
    'From format 3: why the service chose. The turn ran out, the session was abandoned, staff or a recovery finished it, or its tournament ended.',
    AUTOMATIC_CAUSES,
    { required: false, enumName: 'AutomaticCause' },
  )
  automaticBecause?: AutomaticCause;
}

@ApiSchema({ name: 'PayoutEvent' })
class PayoutEventDto extends SeatEventDto implements PayoutEvent {
  @Kind('payout') type!: 'payout';
  @Choice('Which stake.', ['hand', 'insurance', ...SIDE_BET_TYPES]) for!: PayoutEvent['for'];
  @Whole("The hand's id; null for insurance and side bets.", { nullable: true }) hand!: number | null;
  @Text("A hand's outcome, `win` or `lose` for insurance, a side bet's line or `lose`.") outcome!: string;
  @Choice('The line that paid, with the outcome `bonus`.', BONUS_LINES, {
    required: false,
    enumName: 'Bonus',
  })
  bonus?: string;
  @Chips('All that comes back, stake included; 0 when lost.') amount!: number;
}

const DTO_BY_TYPE = {
  bet: BetEventDto,
  card: CardEventDto,
  'dealer-card': DealerCardEventDto,
  'hole-card-dealt': HoleCardDealtEventDto,
  'dealer-peeked': DealerPeekedEventDto,
  'hole-card-revealed': HoleCardRevealedEventDto,
  action: ActionEventDto,
  payout: PayoutEventDto,
} satisfies Record<GameEvent['type'], unknown>;

export const EVENT_DTOS = Object.values(DTO_BY_TYPE);

export const EVENT_SCHEMA = {
  oneOf: EVENT_DTOS.map((dto) => ({ $ref: getSchemaPath(dto) })),
  discriminator: {
    propertyName: 'type',
    mapping: Object.fromEntries(Object.entries(DTO_BY_TYPE).map(([type, dto]) => [type, getSchemaPath(dto)])),
  },
};
