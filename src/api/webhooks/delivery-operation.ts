import type { OpenAPIObject } from '@nestjs/swagger';
import { jsonOf, signedHeaderParameters } from '../outbound/signed-operation.js';
import { DeliveryDto } from './webhooks.dto.js';

/** The request that the service makes, as the OpenAPI document describes it. */
export const DELIVERY_OPERATION: OpenAPIObject['paths'][string] = {
  post: {
    operationId: 'receiveDelivery',
    summary: 'What your webhook receives',
    tags: ['Webhooks'],
    security: [],
    parameters: signedHeaderParameters('The same id means the same entries and the same `timestamp`.'),
    requestBody: { required: true, content: jsonOf(DeliveryDto) },
    responses: {
      '2XX': {
        description:
          'You have stored the entries. After any other answer they are sent again, no sooner than a `Retry-After` asks.',
      },
      410: { description: 'Disables the webhook.' },
      413: { description: 'The entries are sent again in smaller deliveries, with new ids.' },
    },
  },
};
