import { csvLines } from '../../../src/api/http/csv.js';

test.each([
  ['x;=1+1;', `"x;'=1+1;"`],
  ['x; @a;-b;+c', `"x;' @a;'-b;'+c"`],
  ['x;"=1"', `"x;'""=1"""`],
  ['x\t=1', "x\t'=1"],
  ['＝1', "'＝1"],
  ['a-b;c=d', '"a-b;c=d"'],
  [-5, '-5'],
  ['-5', "'-5"],
  [false, 'false'],
  ['', ''],
  [' a ', ' a '],
  ['a,"b"', '"a,""b"""'],
  ['a\rb', '"a\rb"'],
  ['a\nb', '"a\nb"'],
])('the cell %j is written %s', (cell, written) => {
  expect(csvLines([[cell, null]])).toBe(`${written},\r\n`);
});

test('only the header has a byte-order mark', () => {
  expect(csvLines([[1, 2]], ['a', 'b']) + csvLines([]) + csvLines([[3, 4]])).toBe(
    '\ufeffa,b\r\n1,2\r\n3,4\r\n',
  );
});
