import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import { type Restriction, RESTRICTION_TYPES } from '../../core/play/standing.js';
import {
  Brand,
  brandId,
  Currency,
  CurrencyAndBrandQuery,
  currencyCode,
} from '../currencies/currencies.dto.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { externalIdText, playerName } from '../http/player-name.js';
import { ABOUT_REASON, ReasonDto, reasonText } from '../http/reason.dto.js';
import { Chips, Choice, Flag, Id, Nested, Text, Time } from '../http/reply-fields.js';
import { flag, type Kind, Needed, Optional, text } from '../http/request-fields.js';
import { walletSlug } from '../wallets/wallets.dto.js';

export const OTHER_PLAYER_ID = {
  description: "A player's id, or `external:` and its `externalId`.",
  namesPlayer: true,
};
export const PLAYER_ID = {
  description: "A player's id, `me`, or `external:` and its `externalId`.",
  example: 'me',
  namesPlayer: true,
};
export const playerIdOrMe: Kind = {
  ...playerName,
  expected: `me, ${playerName.expected}`,
  accepts: (value) => value === 'me' || playerName.accepts(value),
};

@ApiSchema({ name: 'CreatePlayer' })
export class CreatePlayerDto {
  @Needed(text(100), 'Shown to others at a shared table.') name!: string;
  @Optional(externalIdText, "Staff only: the player's id in your own system. It is unique.")
  externalId?: string;
  @Optional(flag, 'Staff only: true makes a sandbox player instead of a live one.') sandbox?: boolean;
  @Optional(currencyCode, "Staff only: a live player's currency, for good. Plain chips by default.")
  currency?: string;
  @Optional(brandId, "Staff only: the player's site or community, for good. It needs no registering.")
  brand?: string;
  @Optional(walletSlug, "Staff only: the wallet that holds a live player's money, for good.")
  walletId?: string;
  @Optional(reasonText, ABOUT_REASON) reason?: string;
}

@ApiSchema({ name: 'RenamePlayer' })
export class RenamePlayerDto extends ReasonDto {
  @Needed(text(100), 'The new name. The old one is kept nowhere.') name!: string;
}

export class PlayersQuery extends IntersectionType(PageQuery, CurrencyAndBrandQuery) {
  @Optional(externalIdText, 'Only the player with this external id.') externalId?: string;
  @Optional(text(100), 'Only players whose name holds this text, whatever its case and accents.')
  name?: string;
}

@ApiSchema({ name: 'Restriction' })
export class RestrictionDto implements Restriction {
  @Id('The restriction.') id!: string;
  @Choice('Only a suspension can be lifted.', RESTRICTION_TYPES) type!: Restriction['type'];
  @Time('Null if it has no end.', { nullable: true }) until!: string | null;
  @Time('When it began.') createdAt!: string;
  @Time('When staff lifted it.', { nullable: true }) liftedAt!: string | null;
}

@ApiSchema({ name: 'Player' })
export class PlayerDto {
  @Id('The player.') id!: string;
  @Text('As it was given; empty once erased.') name!: string;
  @Text("The player's id in the operator's system.", { nullable: true }) externalId!: string | null;
  @Flag('Whether the chips are play chips.') sandbox!: boolean;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
  @Text('The wallet that holds its money. Null if its chips are here.', { nullable: true }) walletId!:
    string | null;
  @Chips("Chips that are not at stake, or its wallet's latest word.") balance!: number;
  @Flag('True if this read asked its wallet, and got no balance.', { required: false })
  walletSilent?: boolean;
  @Time('When the player was created.') createdAt!: string;
  @Chips('Chips at stake in rounds under way.') openStakes!: number;
  @Nested('Those in force.', RestrictionDto, { isArray: true }) restrictions!: Restriction[];
  @Time('When the name and external id were erased.', { nullable: true }) erasedAt!: string | null;
}

export const ABOUT_TOKEN =
  'Send it as `Authorization: Bearer …`. It is shown this once, and lasts no longer than the key that gave it.';

@ApiSchema({ name: 'NewPlayer' })
export class NewPlayerDto extends PlayerDto {
  @Text(ABOUT_TOKEN) token!: string;
}

@ApiSchema({ name: 'PlayerPage' })
export class PlayerPageDto extends PageOf(PlayerDto) {}
