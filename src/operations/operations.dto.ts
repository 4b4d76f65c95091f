import { Choice } from '../http/reply-fields.js';

export class HealthDto {
  @Choice('Anything else is a 503.', ['ok']) status!: 'ok';
}
