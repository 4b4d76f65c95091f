import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Each whole export that the OpenAPI document in `folder` offers, with the name of the file that keeps it. */
export function exportsOf(folder) {
  const { paths } = JSON.parse(readFileSync(join(folder, 'openapi.json'), 'utf8'));
  return Object.entries(paths).flatMap(([route, { get }]) => {
    const kind = /^\/v1\/([\w-]+)\/export$/.exec(route)?.[1];
    if (!kind) return [];
    const ndjson = { kind, format: 'ndjson', file: `${kind}.ndjson`, path: route };
    const csv = { kind, format: 'csv', file: `${kind}.csv`, path: `${route}?format=csv` };
    return get.responses[200].content['text/csv'] ? [ndjson, csv] : [ndjson];
  });
}
