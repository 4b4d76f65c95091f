import {
  type ArgumentMetadata,
  Body,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Param,
  type PipeTransform,
  Query,
  type Type,
} from '@nestjs/common';
import { ApiQuery } from '@nestjs/swagger';
import { isObject, validateSync, type ValidationError } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { type FieldError, invalidRequest } from '../../core/problems/problem.js';
import { lowerCase } from './request-fields.js';
import { toDto } from './to-dto.js';

const MAX_DEPTH = 6;
const MAX_NAME_SHOWN = 64;
const UNKNOWN_FIELD = 'is not a known field';
const OPTIONS = {
  whitelist: true,
  forbidNonWhitelisted: true,
  stopAtFirstError: true,
  forbidUnknownValues: false,
};

function child(pointer: string, name: string): string {
  return `${pointer}/${name.slice(0, MAX_NAME_SHOWN).replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** Refuses what the validator mishandles: depth overflows its stack, and it skips inherited names. */
function screen(value: object, pointer: string, depth: number): void {
  if (depth > MAX_DEPTH) throw invalidRequest({ pointer, detail: 'is nested too deeply' });
  for (const [name, inner] of Object.entries(value) as [string, unknown][]) {
    if (name in Object.prototype)
      throw invalidRequest({ pointer: child(pointer, name), detail: UNKNOWN_FIELD });
    if (typeof inner === 'object' && inner !== null) screen(inner, child(pointer, name), depth + 1);
  }
}

function fieldErrors(errors: ValidationError[], parent: string): FieldError[] {
  return errors.flatMap(({ property, constraints, children = [] }) => {
    const pointer = child(parent, property);
    return constraints
      ? { pointer, detail: constraints.kind ?? UNKNOWN_FIELD }
      : fieldErrors(children, pointer);
  });
}

function screened(input: unknown = {}): object {
  if (!isObject(input)) throw invalidRequest({ pointer: '', detail: 'must be a JSON object' });
  screen(input, '', 1);
  return input;
}

function validated(type: Type, input: unknown): object {
  const dto = toDto(type, screened(input));
  const errors = validateSync(dto, OPTIONS);
  if (errors.length > 0) throw invalidRequest(...fieldErrors(errors, ''));
  return dto;
}

const validator: PipeTransform = {
  transform: (input: unknown, { metatype }: ArgumentMetadata) => validated(metatype as Type, input),
};

export const ValidBody = (): ParameterDecorator => Body(validator);
/** For a body in which leaving a field out means something, so that a forgotten body must not pass for `{}`. */
export const NeededBody = (): ParameterDecorator =>
  Body({ transform: (body: unknown) => body ?? null }, validator);
export const ValidQuery = (): ParameterDecorator => Query(validator);

/**
 * The fields of a DELETE, from its query or its body. Only a `reason` may be empty. With none it is undefined, as in
 * the fingerprints that idempotency keys have stored.
 */
export function DeleteOptions(type: Type): ParameterDecorator {
  const read = createParamDecorator((_, context) => {
    const { query, body } = context.switchToHttp().getRequest<FastifyRequest>();
    const sent = Object.entries({ ...screened(body ?? {}), ...(query as object) });
    const given = sent.filter(([name, value]) => name !== 'reason' || value !== '');
    return given.length > 0 ? validated(type, Object.fromEntries(given)) : undefined;
  });
  return (target, method, index) => {
    read()(target, method, index);
    ApiQuery({ type })(
      target,
      method as string,
      Object.getOwnPropertyDescriptor(target, method as string) ?? {},
    );
  };
}

/** An id in the path, in any letter case. One of the wrong form is simply not found. */
export const IdParam = (name = 'id'): ParameterDecorator => Param(name, { transform: lowerCase });

/** For a POST that takes no fields. */
export const refuseFields: CanActivate = {
  canActivate(context: ExecutionContext): boolean {
    const names = Object.keys(screened(context.switchToHttp().getRequest<FastifyRequest>().body));
    if (names.length === 0) return true;
    throw invalidRequest(...names.map((name) => ({ pointer: child('', name), detail: UNKNOWN_FIELD })));
  },
};
