import { ApiSchema } from '@nestjs/swagger';
import { Choice } from '../http/reply-fields.js';

@ApiSchema({ name: 'Health' })
export class HealthDto {
  @Choice('Anything else is a 503.', ['ok']) status!: 'ok';
}
