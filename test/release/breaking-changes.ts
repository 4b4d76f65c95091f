// Compares two OpenAPI documents as a program written against the first would feel the difference.

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
const OTHER_DEMANDS = ['pattern', 'format', 'multipleOf', 'uniqueItems', 'const'];

const lost = (before = [], after = []) => before.filter((item) => !after.includes(item));
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const under = (place, faults) => faults.map((fault) => `${place}: ${fault}`);

/** Follows each entry of `before` into `after`. */
function each(kind, before = {}, after = {}, compare = () => []) {
  return Object.entries(before).flatMap(([name, value]) =>
    name in after ? under(name, compare(value, after[name])) : `${kind} ${name} is gone`,
  );
}

/** The plain schemas that a value may match: one for each type and each branch. */
function variants({ $ref, allOf = [], anyOf, oneOf, ...own }, document) {
  const parts = $ref ? [document.components.schemas[$ref.split('/').pop()], ...allOf] : allOf;
  const choices = parts.map((part) => variants(part, document));
  if (anyOf ?? oneOf) choices.push((anyOf ?? oneOf).flatMap((branch) => variants(branch, document)));
  if (own.type) choices.push([own.type].flat().map((type) => ({ type })));
  const merge = (a, b) => ({
    ...a,
    ...b,
    properties: { ...a.properties, ...b.properties },
    required: [...(a.required ?? []), ...(b.required ?? [])],
  });
  return choices.reduce((all, options) => all.flatMap((a) => options.map((b) => merge(a, b))), [own]);
}

function newDemands(before, after) {
  const tighter = [
    ...LOWER_BOUNDS.filter((key) => after[key] > (before[key] ?? -Infinity)),
    ...UPPER_BOUNDS.filter((key) => after[key] < (before[key] ?? Infinity)),
    ...OTHER_DEMANDS.filter((key) => key in after && !same(before[key], after[key])),
    ...(after.enum && !before.enum ? ['enum'] : []),
    ...('default' in before && !same(before.default, after.default) ? ['default'] : []),
  ];
  return [
    ...tighter.map((key) => `${key} is now ${JSON.stringify(after[key])}`),
    ...lost(after.required, before.required).map((name) => `field ${name} is now required`),
  ];
}

function brokenPromises(before, after) {
  return [
    ...lost(before.required, after.required).map((name) => `field ${name} may now be missing`),
    ...['format', 'enum'].filter((key) => before[key] && !after[key]).map((key) => `its ${key} is gone`),
    ...(before.format && after.format && before.format !== after.format
      ? [`format is now ${after.format}`]
      : []),
  ];
}

export function breakingChanges(released, current) {
  function compareVariant(before, after, isRequest) {
    const inner = ['items', 'contentSchema', 'additionalProperties'].filter(
      (key) => typeof before[key] === 'object',
    );
    const compare = (a, b) => compareSchema(a, b, isRequest);
    return [
      ...lost(before.enum, after.enum ?? before.enum).map((value) => `value ${value} is gone`),
      ...(isRequest ? newDemands : brokenPromises)(before, after),
      ...each('field', before.properties, after.properties, compare),
      ...inner.flatMap((key) => compare(before[key], after[key] ?? {})),
    ];
  }

  function compareSchema(releasedSchema, currentSchema, isRequest) {
    const [before, after] = [variants(releasedSchema, released), variants(currentSchema, current)];
    const [typesBefore, typesAfter] = [before, after].map((side) => [
      ...new Set(side.map(({ type }) => type)),
    ]);
    const newTypes = isRequest ? [] : lost(typesAfter, typesBefore);
    return [
      ...newTypes.map((type) => `may now be ${type ?? 'anything'}`),
      ...before.flatMap((variant) => {
        const [closest = [`type ${variant.type} is gone`]] = after
          .filter(({ type }) => type === variant.type)
          .map((candidate) => compareVariant(variant, candidate, isRequest))
          .sort((a, b) => a.length - b.length);
        return closest;
      }),
    ];
  }

  const compareContent = (before, after, isRequest) =>
    each('media type', before?.content, after?.content, (a, b) =>
      compareSchema(a.schema, b.schema, isRequest),
    );

  function compareRequest(before, after) {
    const [was, is] = [before, after].map(({ parameters = [] }) =>
      Object.fromEntries(parameters.map((parameter) => [`${parameter.name} in ${parameter.in}`, parameter])),
    );
    const required = (parameters) => Object.keys(parameters).filter((name) => parameters[name].required);
    const credentials = ({ security = [] }) =>
      (security.length > 0 ? security : [{}]).map((option) => Object.keys(option).join('+') || 'none');
    return [
      ...each('parameter', was, is, (a, b) => compareSchema(a.schema, b.schema, true)),
      ...lost(required(is), required(was)).map((name) => `parameter ${name} is now required`),
      ...(after.requestBody?.required && !before.requestBody?.required ? ['a body is now required'] : []),
      ...compareContent(before.requestBody, after.requestBody, true),
      ...lost(credentials(before), credentials(after)).map((name) => `credential ${name} is now refused`),
      ...lost(before['x-roles'], after['x-roles']).map((role) => `role ${role} is now refused`),
    ];
  }

  function compareResponse(before, after) {
    const codes = ({ description }) => description.match(/`[a-z-]+`/g) ?? [];
    return [
      ...lost(codes(before), codes(after)).map((code) => `code ${code} is gone`),
      ...each('header', before.headers, after.headers),
      ...compareContent(before, after, false),
    ];
  }

  const compareOperation = (before, after) => [
    ...lost([before.operationId], [after.operationId]).map((name) => `operation ${name} is renamed`),
    ...compareRequest(before, after),
    ...each('status', before.responses, after.responses, compareResponse),
  ];

  return [
    ...each('route', released.paths, current.paths, (a, b) => each('method', a, b, compareOperation)),
    // Generated clients name their types after these.
    ...each('schema', released.components.schemas, current.components.schemas),
    ...each(
      'security scheme',
      released.components.securitySchemes,
      current.components.securitySchemes,
      (a, b) =>
        ['type', 'scheme', 'in', 'name']
          .filter((key) => a[key] !== b[key])
          .map((key) => `${key} is now ${b[key]}`),
    ),
  ];
}
