import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { languageFaults } from '../../web/check-languages.js';
import { readAmount } from '../../web/src/words/typed-amount.js';
import { removeFolder, temporaryFolder } from '../support/database.js';

describe('an amount as it is typed', () => {
  test.each([
    ['12,50', 2, ',', 1250],
    ['12,5', 2, ',', 1250],
    ['12.50', 2, ',', 1250],
    ['12,50', 2, '.', 1250],
    [' 12 ', 2, ',', 1200],
    ['12,', 2, ',', 1200],
    [',5', 2, ',', 50],
    ['1.250', 2, ',', 125_000],
    ['1.250,50', 2, ',', 125_050],
    ['1,250.50', 2, ',', 125_050],
    ['1,250.50', 2, '.', 125_050],
    ['1\u202f250,50', 2, ',', 125_050],
    ['1’250.50', 2, '.', 125_050],
    ['1.000.000', 0, '.', 1_000_000],
    ['50,000', 0, '.', 50_000],
    ['100.00', 0, '.', 100],
    ['１２．５０', 2, '.', 1250],
    // 0.29 * 100 is 28.999… in floating point.
    ['0.29', 2, '.', 29],
    ['0,001', 8, '.', 100_000],
    ['1.250', 8, '.', 125_000_000],
  ])('%j with %d decimals, where the mark is %j, is %d units', (typed, decimals, mark, units) => {
    expect(readAmount(typed, decimals, mark)).toEqual({ units });
  });

  test.each([
    ['', 2, '.', 'notAnAmount'],
    ['.', 2, '.', 'notAnAmount'],
    ['-5', 2, '.', 'notAnAmount'],
    ['1e3', 2, '.', 'notAnAmount'],
    ['12 50', 2, '.', 'notAnAmount'],
    ['1,2,3', 2, '.', 'notAnAmount'],
    ['1.250.50', 2, '.', 'notAnAmount'],
    ['99999999999999999', 0, '.', 'tooLarge'],
    ['12.5', 0, '.', 'tooFine'],
    ['12,505', 2, ',', 'tooFine'],
    ['50.000', 0, '.', 'tooFine'],
    ['1,250', 2, ',', 'tooFine'],
    ['1.250', 8, ',', 'ambiguous'],
  ])('%j with %d decimals, where the mark is %j, is refused: %s', (typed, decimals, mark, fault) => {
    expect(readAmount(typed, decimals, mark)).toEqual({ fault });
  });
});

describe("the build's check of the languages", () => {
  const folder = temporaryFolder();
  afterAll(() => removeFolder(folder));
  const english = { deal: 'Deal', left: '{count, plural, one {# round} other {# rounds}} left' };
  const french = { deal: 'Distribuer', left: 'Il reste {count, plural, one {# tour} other {# tours}}' };

  function faultsOf(table, start = '') {
    writeFileSync(join(folder, 'en.json'), JSON.stringify({ table: english }));
    writeFileSync(join(folder, 'fr.json'), start + JSON.stringify({ table }));
    return languageFaults(folder);
  }

  test('passes a whole file, also with a byte-order mark', () => {
    expect(faultsOf(french)).toEqual([]);
    expect(faultsOf(french, '\ufeff')).toEqual([]);
  });

  test.each([
    [{ deal: undefined }, 'fr.json: table.deal is missing'],
    [{ deal: ' ' }, 'fr.json: table.deal is empty'],
    [{ fold: 'Passer' }, 'fr.json: table.fold is not in en.json'],
    [{ left: '{tours} tours' }, 'fr.json: table.left takes {tours}, and the English takes {count}'],
    [{ left: '{count, plural, one {#}}' }, 'fr.json: table.left is no ICU message'],
  ])('names the fault of %j', (change, fault) => {
    expect(faultsOf({ ...french, ...change })).toEqual([expect.stringContaining(fault)]);
  });
});
