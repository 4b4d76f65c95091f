import { UUID_PATTERN } from '../database/ids.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { Chips, Flag, Id, Text, Time } from '../http/reply-fields.js';
import { flag, lowerCase, matching, Needed, Optional, text } from '../http/request-fields.js';

export const PLAYER_ID = { description: "A player's id, or `me`.", example: 'me' };
export const playerIdOrMe = matching(new RegExp(`^(me|${UUID_PATTERN})$`), 36, 'a UUID, or me', lowerCase);

export class CreatePlayerDto {
  @Needed(text(100), 'Shown to others at a shared table.') name!: string;
  @Optional(text(255), "Operator only: the player's id in your own system. It is unique.")
  externalId?: string;
  @Optional(flag, 'Operator only: true makes a sandbox player instead of a live one.') sandbox?: boolean;
}

export class PlayersQuery extends PageQuery {
  @Optional(text(255), 'Only the player with this external id.') externalId?: string;
}

export class PlayerDto {
  @Id('The player.') id!: string;
  @Text('As it was given.') name!: string;
  @Text("The player's id in the operator's system.", { nullable: true }) externalId!: string | null;
  @Flag('Whether the chips are play chips.') sandbox!: boolean;
  @Chips('Chips that are not at stake.') balance!: number;
  @Time('When the player was created.') createdAt!: string;
}

const TOKEN = 'Send it as `Authorization: Bearer …`. It is shown this once.';

export class NewPlayerDto extends PlayerDto {
  @Text(TOKEN) token!: string;
}

export class TokenDto {
  @Text(TOKEN) token!: string;
}

export class PlayerPageDto extends PageOf(PlayerDto) {}
