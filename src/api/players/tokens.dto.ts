import { ApiSchema } from '@nestjs/swagger';
import { DAY_SECONDS } from '../../core/books/durations.js';
import { PageOf } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Flag, Id, Text, Time } from '../http/reply-fields.js';
import { flag, Needed, Optional, text, whole } from '../http/request-fields.js';
import { tableSlug } from '../tables/tables.dto.js';
import { languageTag, pageUrl } from './launch-fields.js';
import { ABOUT_TOKEN } from './players.dto.js';

const life = whole(1, 3650 * DAY_SECONDS);
const nullable = true;

@ApiSchema({ name: 'CreateToken' })
export class CreateTokenDto extends ReasonDto {
  @Optional(life, 'It lasts no longer than your key, which is the default.') expiresInSeconds?: number;
  @Optional(flag, "True leaves the player's other tokens working. Of more than 20, the oldest ends.", {
    default: false,
  })
  keepOthers?: boolean;
}

@ApiSchema({ name: 'Token' })
export class TokenDto {
  @Id('For ending it.') id!: string;
  @Text(ABOUT_TOKEN) token!: string;
  @Time('Null if it never expires.', { nullable }) expiresAt!: string | null;
}

@ApiSchema({ name: 'ListedToken' })
export class ListedTokenDto {
  @Id('For ending it.') id!: string;
  @Time('When it was made.') createdAt!: string;
  @Time('When it ends or ended; null if never.', { nullable }) expiresAt!: string | null;
  @Flag('Whether this request was sent with it.') current!: boolean;
}

@ApiSchema({ name: 'TokenPage' })
export class TokenPageDto extends PageOf(ListedTokenDto) {}

@ApiSchema({ name: 'CreateLaunch' })
export class CreateLaunchDto extends ReasonDto {
  @Optional(tableSlug, 'The table to open. By default the player chooses.') tableId?: string;
  @Optional(life, 'The life of the token that the code gives. It lasts no longer than your key.', {
    default: DAY_SECONDS,
  })
  expiresInSeconds?: number;
  @Optional(languageTag, "The pages' language. If they lack it, and by default, they take the browser's.")
  language?: string;
  @Optional(pageUrl, "Where the pages' Exit leads.") returnUrl?: string;
}

@ApiSchema({ name: 'Launch' })
export class LaunchDto {
  @Text('Opens the bundled table, signed in.') url!: string;
  @Text('For a front end of your own, which sends it to `POST /v1/tokens`.') code!: string;
  @Time('The code works once, until then.') expiresAt!: string;
}

@ApiSchema({ name: 'RedeemLaunch' })
export class RedeemLaunchDto {
  @Needed(text(100), 'From a launch.') code!: string;
}

@ApiSchema({ name: 'LaunchedToken' })
export class LaunchedTokenDto extends TokenDto {
  @Id('Whose token it is.') playerId!: string;
  @Text('The table that the launch named.', { nullable }) tableId!: string | null;
  @Text("The launch's, as a BCP 47 tag.", { nullable }) language!: string | null;
  @Text("The launch's.", { nullable }) returnUrl!: string | null;
}

@ApiSchema({ name: 'Embedding' })
export class EmbeddingDto {
  @Text('`FRAME_ANCESTORS`. A framed table sends its messages only to these.', { isArray: true })
  frameAncestors!: string[];
}
