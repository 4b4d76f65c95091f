import { readFileSync } from 'node:fs';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020.js';

export const openapi = JSON.parse(readFileSync(new URL('../../openapi.json', import.meta.url), 'utf8'));

export const operations = Object.entries(openapi.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

// Clients must allow for new fields, but a test must notice one that the document lacks.
const closed = JSON.parse(JSON.stringify(openapi.components), (_, value) =>
  value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value,
);
const ajv = addFormats(new Ajv({ strict: false })).addSchema({ $id: 'api', components: closed });

export function expectSchema({ $ref }, value) {
  const validate = ajv.getSchema(`api${$ref}`);
  if (!validate(value))
    throw new Error(`${$ref}: ${JSON.stringify(validate.errors)} in ${JSON.stringify(value)}`);
}

function operationFor(method, url) {
  const path = url.split('?')[0];
  const candidates = operations.filter((operation) => operation.method === method);
  return (
    candidates.find((operation) => operation.path === path) ??
    candidates.find((operation) =>
      new RegExp(`^${operation.path.replace('{path}', '.+').replace(/\{\w+\}/g, '[^/]+')}$`).test(path),
    )
  );
}

/** Fails unless the OpenAPI document describes this reply. */
export function expectDocumented(method, url, { status, type, body, text }) {
  const operation = operationFor(method, url);
  if (!operation) return expectSchema({ $ref: '#/components/schemas/Problem' }, body);
  const { description, content } = operation.responses[status] ?? operation.responses.default;
  if (status >= 400) expect(description).toContain(`\`${body.code}\``);
  const { schema } = content[type];
  if (schema.$ref) expectSchema(schema, body);
  if (schema.contentSchema)
    for (const line of text.split('\n').filter(Boolean)) expectSchema(schema.contentSchema, JSON.parse(line));
}
