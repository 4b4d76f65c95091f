// Decorators that describe a reply's fields in the OpenAPI document.
import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';

interface Options {
  nullable?: boolean;
  isArray?: boolean;
  required?: boolean;
  enumName?: string;
}

type FieldDecorator = (description: string, options?: Options) => PropertyDecorator;

function field(schema: object): FieldDecorator {
  return (description, options) => ApiProperty({ ...schema, description, ...options });
}

export const Whole = field({ type: 'integer' });
export const Count = field({ type: 'integer', format: 'int64' });
export const Chips = Count;
export const Fraction = field({ type: 'number', format: 'double' });
export const Text = field({ type: 'string' });
export const Flag = field({ type: 'boolean' });
export const Id = field({ type: 'string', format: 'uuid' });
export const Time = field({ type: 'string', format: 'date-time' });
export const Hex256 = field({ type: 'string', pattern: '^[0-9a-f]{64}$' });

export function Choice(description: string, values: readonly string[], options?: Options): PropertyDecorator {
  return field({ type: 'string', enum: [...values] })(description, options);
}

export function Nested(description: string, type: Type, options?: Options): PropertyDecorator {
  return field({ type })(description, options);
}
