import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/database.js';

const { schemas } = JSON.parse(readFileSync(join(ROOT, 'openapi.json'), 'utf8')).components;

/** The API's own list of a body's fields, sorted. */
export const fieldsOf = (name) => Object.keys(schemas[name].properties).sort();
