import { ApiExtraModels, ApiProperty, ApiSchema, IntersectionType } from '@nestjs/swagger';
import type { ExportedRound } from '../../core/audit/receipt.js';
import { CARD_NAMES } from '../../core/engine/card.js';
import { type Outcome, OUTCOMES } from '../../core/engine/hand.js';
import { type Phase, PHASES } from '../../core/engine/legality.js';
import type {
  CardsRecord,
  HandRecord,
  RecordedEvent,
  RoundRecord,
  RoundTerms,
  SeatRecord,
  ShoeRecord,
  SideBetRecord,
} from '../../core/engine/record.js';
import { type Paytables, SIDE_BET_TYPES, type SideBetType } from '../../core/engine/side-bets.js';
import { BONUS_LINES } from '../../core/engine/variants/spanish-21.js';
import { Chips, Choice, Flag, Hex256, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import { TableTermsDto } from '../tables/tables.dto.js';
import { EVENT_DTOS, EVENT_SCHEMA } from './events.dto.js';

const nullable = true;
const isArray = true;
const PAYOUT = 'All that comes back, stake included. Null until settlement.';

@ApiSchema({ name: 'Cards' })
class CardsDto implements CardsRecord {
  @Choice('In the order dealt.', CARD_NAMES, { isArray, enumName: 'Card' }) cards!: string[];
  @Whole('The best total of the cards shown.') total!: number;
  @Flag('Whether an ace counts 11.') soft!: boolean;
}

@ApiSchema({ name: 'Hand' })
class HandDto extends CardsDto implements HandRecord {
  @Whole("0 for the seat's first hand, and the next number for its second in Switch and for each split.")
  id!: number;
  @Chips("The player's chips on it, doubles included.") bet!: number;
  @Choice('Null until settlement.', OUTCOMES, { nullable, enumName: 'Outcome' }) outcome!: Outcome | null;
  @Chips(PAYOUT, { nullable }) payout!: number | null;
  @Chips("In Free Bet only: the house's chips on it.", { required: false }) freeBet?: number;
  @Choice('The line that paid, with the outcome `bonus`.', BONUS_LINES, {
    required: false,
    enumName: 'Bonus',
  })
  bonus?: string;
}

@ApiSchema({ name: 'SideBet' })
class SideBetDto implements SideBetRecord {
  @Choice('Which side bet.', SIDE_BET_TYPES, { enumName: 'SideBetType' }) type!: SideBetType;
  @Chips('The stake.') amount!: number;
  @Text('The line that paid, or `lose`. Null until settlement.', { nullable }) outcome!: string | null;
  @Chips(PAYOUT, { nullable }) payout!: number | null;
}

@ApiSchema({ name: 'RoundSeat' })
class RoundSeatDto implements SeatRecord {
  @Whole("From 1, at the dealer's left.") seat!: number;
  @Id('Who bet on it.') playerId!: string;
  @Chips('The original bet, on each starting hand.') bet!: number;
  @Chips('The insurance stake.') insurance!: number;
  @Nested('Staked with the bet.', SideBetDto, { isArray }) sideBets!: SideBetRecord[];
  @Chips('All its stakes.') wagered!: number;
  @Chips(PAYOUT, { nullable }) payout!: number | null;
  @Chips('`payout` less `wagered`.', { nullable }) net!: number | null;
  @Nested('In playing order.', HandDto, { isArray }) hands!: HandRecord[];
}

@ApiSchema({ name: 'Turn' })
class TurnDto {
  @Whole('The seat.') seat!: number;
  @Whole("The hand's id.") hand!: number;
}

export class CommitmentDto {
  @Whole("Counts the session's shoes from 1.") number!: number;
  @Hex256("The SHA-256 of the seed's bytes, published before the shoe's first bet.") serverSeedHash!: string;
  @Hex256('Null until the shoe is retired or its session closed.', { nullable }) serverSeed!: string | null;
}

@ApiSchema({ name: 'RoundShoe' })
class RoundShoeDto extends CommitmentDto implements ShoeRecord {
  @Time('When the hash was published.') committedAt!: string;
  @Text("The client seeds of the shoe's first round, joined by commas; empty if there were none.")
  clientSeed!: string;
  @Whole('How many cards the shoe had dealt before this round.') firstCard!: number;
}

@ApiSchema({ name: 'RoundTerms' })
class RoundTermsDto implements Partial<RoundTerms> {
  @Text('From format 3. Null for plain chips.', { nullable, required: false }) currency?: string | null;
  @ApiProperty({
    description: 'From format 3: for each side bet on offer, what each of its lines pays, to 1.',
    type: 'object',
    additionalProperties: { type: 'object', additionalProperties: { type: 'integer' } },
    selfRequired: false,
  })
  paytables?: Paytables;
}

@ApiSchema({ name: 'TableTerms' })
class ReceiptTermsDto extends IntersectionType(TableTermsDto, RoundTermsDto) {}

@ApiExtraModels(...EVENT_DTOS)
@ApiSchema({ name: 'Round' })
export class RoundDto implements RoundRecord {
  @Id('The round.') id!: string;
  @Flag(
    'Present only if the stored round cannot be read. It then has no events, cards, hands, side bets or seed, and a field that is lost is zero or null. Its seats have the amounts that the reports go by. It fails verification.',
    { required: false },
  )
  damaged?: boolean;
  @Id('Its session.') sessionId!: string;
  @Text('Its table.') tableId!: string;
  @Whole("Counts the session's rounds from 1.") number!: number;
  @Choice('How far it has got.', PHASES, { enumName: 'Phase' }) phase!: Phase;
  @Flag('Whether the chips are play chips.') sandbox!: boolean;
  @Text('Left out for plain chips and play chips.', { required: false }) currency?: string;
  @Text("Its players', if they have one. It is outside the hash.", { required: false }) brand?: string;
  @Flag('Whether the player chose cards with `stackedCards`.') stacked!: boolean;
  @Nested('Who must decide.', TurnDto, { nullable }) turn!: TurnDto | null;
  @Time('When the timer will act on the turn or the betting window.', { nullable }) deadline!: string | null;
  @Nested('Until the round is settled, the upcard alone; in Double Exposure, both cards.', CardsDto)
  dealer!: CardsRecord;
  @Nested('The seats with a bet, in order.', RoundSeatDto, { isArray }) seats!: SeatRecord[];
  @Nested('The shoe that dealt it.', RoundShoeDto) shoe!: ShoeRecord;
  @ApiProperty({
    description: 'The hand history. It only grows; ignore types that you do not know.',
    type: 'array',
    items: EVENT_SCHEMA,
  })
  events!: RecordedEvent[];
  @Time('When its first bet was taken.') startedAt!: string;
  @Time('When it was paid.', { nullable }) settledAt!: string | null;
  @Hex256("The `hash` of the session's round before.", { nullable }) previousHash!: string | null;
  @Hex256('Set at settlement: a receipt for the session up to here.', { nullable }) hash!: string | null;
  @Text("From format 3: the service's version at the first bet.", { required: false }) release?: string;
  @Id('From format 3. Null outside a tournament.', { nullable, required: false }) tournamentId?:
    string | null;
  @Nested("From format 3: the table's terms that the round keeps itself.", RoundTermsDto, { required: false })
  table?: RoundTermsDto;
  @Whole('The format of its receipt, which fixes the fields that the hash covers.') formatVersion!: number;
}

@ApiSchema({ name: 'ExportedRound' })
export class ExportedRoundDto extends RoundDto implements ExportedRound {
  @Nested("The table's rules and limits.", ReceiptTermsDto, { required: true })
  declare table: ReceiptTermsDto;
}
