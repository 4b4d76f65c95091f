import { t } from '../words/language.js';
import { numberText } from '../words/numbers.js';
import { readAmount } from '../words/typed-amount.js';

export const countText = (count: number): string => numberText(count, { signDisplay: 'exceptZero' });

/** Takes any sign that a keyboard may give, and either decimal mark. Null if it is no count. */
export function readCount(typed: string): number | null {
  const [, sign, digits] = /^([-−–—+]?)(.*)$/s.exec(typed.normalize('NFKC').trim())!;
  // No count has thousands, so a mark can only begin its fraction.
  const read = readAmount(digits.replace(',', '.'), 2, '.');
  return 'units' in read ? (sign === '' || sign === '+' ? read.units : 0 - read.units) / 100 : null;
}

/** Throws what is wrong with the text, in words for its author. */
export function requireCount(typed: string | undefined, kind: 'running' | 'true'): number {
  const count = readCount(typed ?? '');
  if (count === null) throw new Error(t('trainer.notACount', { kind }));
  if (kind === 'true' && !Number.isInteger(count)) throw new Error(t('trainer.notWhole'));
  return count;
}
