import type { Type } from '@nestjs/common';
import { getMetadataStorage, isObject } from 'class-validator';
import type { Kind } from './request-fields.js';

const kindsByType = new Map<Type, Map<string, Kind>>();

/** Read from the validator's own record, which knows what a class inherits. */
function kindsOf(type: Type): Map<string, Kind> {
  let kinds = kindsByType.get(type);
  if (!kinds) {
    const checks = getMetadataStorage().getTargetValidationMetadatas(type, '', false, false);
    const declared = checks.filter(({ name }) => name === 'kind');
    kinds = new Map(declared.map(({ propertyName, constraints }) => [propertyName, constraints[0] as Kind]));
    kindsByType.set(type, kinds);
  }
  return kinds;
}

function respelled(value: unknown, kind: Kind): unknown {
  const { nested } = kind;
  if (!nested) return kind.normalise?.(value) ?? value;
  const build = (each: unknown): unknown => (isObject(each) ? toDto(nested, each) : each);
  return Array.isArray(value) ? value.map(build) : build(value);
}

/** Gives each field its one spelling, and checks nothing: what is wrong or unknown is kept for the validator. */
export function toDto(type: Type, input: object): object {
  const kinds = kindsOf(type);
  const dto = new type() as Record<string, unknown>;
  for (const name of Object.keys(input)) {
    const value = (input as Record<string, unknown>)[name];
    const kind = kinds.get(name);
    dto[name] = kind && !kind.nullable ? (respelled(value, kind) ?? undefined) : value;
  }
  return dto;
}
