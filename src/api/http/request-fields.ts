// Decorators that check a request's field and describe it in the OpenAPI document, so that the two cannot disagree.
import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { isInt, isObject, ValidateBy, ValidateNested } from 'class-validator';
import { isUuid } from '../../store/database/ids.js';
import { parseTime } from './time.js';

/** One kind of value: its schema, how people may write it, and its check. */
export interface Kind {
  schema: object;
  /** Completes "must be …". */
  expected: string;
  normalise?(value: unknown): unknown;
  accepts(value: unknown): boolean;
  /** What is wrong with a refused value, where `expected` would not tell. */
  cause?: (value: unknown) => string | undefined;
  nested?: Class;
  /** Null is a value of its own, and not another way to leave the field out. */
  nullable?: boolean;
}

interface Docs {
  default?: unknown;
  example?: unknown;
}

function whyRefused(kind: Kind, value: unknown): string {
  if (value === undefined) return `is required, and must be ${kind.expected}`;
  const cause = kind.cause?.(value);
  return cause ? `${cause}: it must be ${kind.expected}` : `must be ${kind.expected}`;
}

const ifQuoted: Kind['cause'] = (value) =>
  typeof value === 'string' ? 'is in quotes, which make it text, so send it without them' : undefined;

export const ifUnquoted: Kind['cause'] = (value) =>
  typeof value === 'number' || typeof value === 'boolean'
    ? 'lacks the quotes that would make it text'
    : undefined;

function declare(required: boolean, kind: Kind, description: string, docs?: Docs): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...kind.schema, description, required, ...docs }),
    ValidateBy({
      name: 'kind',
      constraints: [kind],
      validator: {
        validate: (value) => (value === undefined ? !required : kind.accepts(value)),
        defaultMessage: (args) => whyRefused(kind, args?.value),
      },
    }),
    ...(kind.nested ? [ValidateNested()] : []),
  );
}

export function Needed(kind: Kind, description: string, docs?: Docs): PropertyDecorator {
  return declare(true, kind, description, docs);
}

/** May be left out, or null. */
export function Optional(kind: Kind, description: string, docs?: Docs): PropertyDecorator {
  return declare(false, kind, description, docs);
}

function whenText(normalise: (text: string) => unknown): Kind['normalise'] {
  return (value) => (typeof value === 'string' ? normalise(value) : value);
}

export const lowerCase = (text: string): string => text.trim().toLowerCase();

export function whole(minimum: number, maximum: number): Kind {
  return {
    schema: { type: 'integer', minimum, maximum, ...(maximum >= 2 ** 31 && { format: 'int64' }) },
    expected: `a whole number from ${minimum} to ${maximum}`,
    accepts: (value) => isInt(value) && (value as number) >= minimum && (value as number) <= maximum,
    cause: ifQuoted,
  };
}

export const flag: Kind = {
  schema: { type: 'boolean' },
  expected: 'true or false',
  accepts: (value) => typeof value === 'boolean',
  cause: ifQuoted,
};

export function orNull(kind: Kind): Kind {
  return {
    schema: { ...kind.schema, nullable: true },
    expected: `${kind.expected}, or null`,
    accepts: (value) => value === null || kind.accepts(value),
    cause: kind.cause,
    nullable: true,
  };
}

/** A number or a flag in a query string, where everything arrives as text. */
export function inQuery(kind: Kind): Kind {
  const parse = (text: string): unknown => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);
  return { ...kind, normalise: whenText((text) => parse(lowerCase(text))), cause: undefined };
}

/** Words that a person chose, kept as typed. */
export function text(maxLength: number): Kind {
  return {
    schema: { type: 'string', minLength: 1, maxLength },
    expected: `text of 1 to ${maxLength} characters, without control characters`,
    accepts: (value) =>
      typeof value === 'string' &&
      value.trim() !== '' &&
      [...value].length <= maxLength &&
      !/[\p{Cc}\p{Cs}]/u.test(value),
    cause: ifUnquoted,
  };
}

export function matching(
  pattern: RegExp,
  maxLength: number,
  expected: string,
  tidy?: (text: string) => string,
): Kind {
  return {
    schema: { type: 'string', pattern: pattern.source, maxLength },
    expected,
    normalise: tidy && whenText(tidy),
    accepts: (value) => typeof value === 'string' && value.length <= maxLength && pattern.test(value),
    cause: ifUnquoted,
  };
}

interface ChoiceOptions {
  /** The name of the schema, for values that several fields share. */
  enumName?: string;
  /** Turns another way of writing a value, in lower case, into the value. */
  respell?: (text: string) => string;
  expected?: string;
}

/** One of a list, in any letter case. */
export function choice(values: readonly string[], { enumName, respell, expected }: ChoiceOptions = {}): Kind {
  const byLowerCase = new Map(values.map((value) => [value.toLowerCase(), value]));
  return {
    schema: { type: 'string', enum: [...values], enumName },
    expected: expected ?? `one of ${values.join(', ')}`,
    normalise: whenText((typed) => byLowerCase.get(respell?.(lowerCase(typed)) ?? lowerCase(typed))),
    accepts: (value) => values.includes(value as string),
  };
}

export const uuid: Kind = {
  schema: { type: 'string', format: 'uuid', maxLength: 36 },
  expected: 'a UUID',
  normalise: whenText(lowerCase),
  accepts: (value) => typeof value === 'string' && isUuid(value),
};

export const time: Kind = {
  schema: { type: 'string', maxLength: 40 },
  expected: 'an ISO 8601 date or time, such as 2030-01-31 or 2030-01-31T12:00:00Z',
  normalise: whenText(parseTime),
  accepts: (value) => value instanceof Date,
};

export function object(type: Class): Kind {
  return { schema: { type }, expected: 'an object', accepts: isObject, cause: ifQuoted, nested: type };
}

export function listOf(item: Kind, minItems: number, maxItems: number): Kind {
  const count = minItems === maxItems ? minItems : `${minItems} to ${maxItems}`;
  return {
    schema: { ...item.schema, isArray: true, minItems, maxItems },
    expected: `a list of ${count} items, each ${item.expected}`,
    normalise: (value) =>
      Array.isArray(value) ? value.map((each: unknown) => item.normalise?.(each) ?? each) : value,
    accepts: (value) =>
      Array.isArray(value) &&
      value.length >= minItems &&
      value.length <= maxItems &&
      value.every((each) => item.accepts(each)),
    cause(value) {
      if (!Array.isArray(value)) return 'lacks the square brackets of a list';
      const place = value.findIndex((each) => !item.accepts(each));
      if (place < 0) return `has ${value.length} items`;
      return `has an item at index ${place} that ${item.cause?.(value[place]) ?? 'does not fit'}`;
    },
    nested: item.nested,
  };
}
