import { csvLine } from '../../../src/api/http/csv.js';

test.each([
  ['x;=1+1;', `"x;'=1+1;"`],
  ['x; @a;-b;+c', `"x;' @a;'-b;'+c"`],
  ['x;"=1"', `"x;'""=1"""`],
  ['x\t=1', "x\t'=1"],
  ['＝1', "'＝1"],
  ['a-b;c=d', '"a-b;c=d"'],
  [-5, '-5'],
])('the cell %j is written %s', (cell, written) => {
  expect(csvLine([cell, null])).toBe(`${written},\r\n`);
});
