import { getSchemaPath, type OpenAPIObject } from '@nestjs/swagger';
import { DeliveryDto } from './webhooks.dto.js';

const HEADERS = {
  'webhook-id': 'The same id means the same entries and the same `timestamp`.',
  'webhook-timestamp': 'When this attempt was made, in seconds since 1970.',
  'webhook-signature': 'One `v1` signature, or two while a secret is being replaced.',
};

/** The request that the service makes, as the OpenAPI document describes it. */
export const DELIVERY_OPERATION: OpenAPIObject['paths'][string] = {
  post: {
    operationId: 'receiveDelivery',
    summary: 'What your webhook receives',
    tags: ['Webhooks'],
    security: [],
    parameters: Object.entries(HEADERS).map(([name, description]) => ({
      name,
      description,
      in: 'header',
      required: true,
      schema: { type: 'string' },
    })),
    requestBody: {
      required: true,
      content: { 'application/json': { schema: { $ref: getSchemaPath(DeliveryDto) } } },
    },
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
