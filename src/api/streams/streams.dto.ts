import { ApiSchema } from '@nestjs/swagger';
import { Text, Time } from '../http/reply-fields.js';

@ApiSchema({ name: 'Ticket' })
export class TicketDto {
  @Text('Give it to `new EventSource(url)`. It opens this one stream and nothing else.') url!: string;
  @Time('Until then the URL connects and reconnects. An open stream outlasts it.') expiresAt!: string;
}
