import { Optional, text } from './request-fields.js';

export const reasonText = text(500);
export const ABOUT_REASON =
  'Why, for the operator log. It can never be erased, so put no personal data in it.';

export class ReasonDto {
  @Optional(reasonText, ABOUT_REASON) reason?: string;
}
