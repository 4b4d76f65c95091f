// What webhooks and wallets have in common.
import { ApiSchema } from '@nestjs/swagger';
import { DAY_SECONDS } from '../../core/books/durations.js';
import { ReasonDto } from '../http/reason.dto.js';
import { type Kind, Optional, whole } from '../http/request-fields.js';

export const MAX_URL_LENGTH = 2000;

export const ABOUT_URL = 'A public https address, unless its host is in `WEBHOOK_ALLOWED_HOSTS`.';
export const ABOUT_SECRET = 'It checks the signatures, as Standard Webhooks says. It is shown this once.';

export const url: Kind = {
  schema: { type: 'string', format: 'uri', maxLength: MAX_URL_LENGTH },
  expected: `a URL of at most ${MAX_URL_LENGTH} characters, such as https://example.com/blackjack`,
  normalise: (value) => (typeof value === 'string' && URL.canParse(value) ? new URL(value).href : value),
  accepts: (value) => typeof value === 'string' && value.length <= MAX_URL_LENGTH && URL.canParse(value),
};

/** For the operator log, which can never be changed: the rest of a URL may hold a token. */
export const originOf = (address: string): string => new URL(address).origin;

@ApiSchema({ name: 'RotateSecret' })
export class RotateSecretDto extends ReasonDto {
  @Optional(whole(0, 30 * DAY_SECONDS), 'How long the old secret signs too.', { default: DAY_SECONDS })
  overlapSeconds: number = DAY_SECONDS;
}
