// What the OpenAPI document says of every request that the service makes.
import type { Type } from '@nestjs/common';
import { getSchemaPath, type OpenAPIObject } from '@nestjs/swagger';

type Parameters = OpenAPIObject['paths'][string]['parameters'];

export function signedHeaderParameters(aboutId: string): Parameters {
  const headers = {
    'webhook-id': aboutId,
    'webhook-timestamp': 'When this attempt was made, in seconds since 1970.',
    'webhook-signature': 'One `v1` signature, or two while a secret is being replaced.',
  };
  return Object.entries(headers).map(([name, description]) => ({
    name,
    description,
    in: 'header',
    required: true,
    schema: { type: 'string' },
  }));
}

export const jsonOf = (dto: Type): Record<string, { schema: { $ref: string } }> => ({
  'application/json': { schema: { $ref: getSchemaPath(dto) } },
});
