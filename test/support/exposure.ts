import { termsOf } from '../../src/core/analysis/exposure/terms.js';
import { defineTable } from '../../src/api/tables/table.js';

export const termsFor = (table) => termsOf(defineTable({ id: 'any', ...table }));
