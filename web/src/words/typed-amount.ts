export type TypedAmount = { units: number } | { fault: 'notAnAmount' | 'tooFine' | 'tooLarge' | 'ambiguous' };

const IN_THOUSANDS = /^[1-9]\d{0,2}(?:([., '’])\d{3})(?:\1\d{3})*$/;

/**
 * Reads a number as a person types it, into smallest units. `decimalMark` is the language's. The other mark is taken
 * for it too where it cannot be one between thousands, since a phone's keypad may offer only that.
 */
export function readAmount(typed: string, decimals: number, decimalMark: string): TypedAmount {
  const text = typed.normalize('NFKC').trim();
  const [, before, mark, after] = /^(.*)([.,])(\d*)$/.exec(text) ?? [];
  const isGrouped = IN_THOUSANDS.test(text) && (mark !== decimalMark || before.includes(mark));
  if (isGrouped && mark && decimals >= 3 && /^\d+$/.test(before)) return { fault: 'ambiguous' };
  const [whole, fraction] = !mark || isGrouped ? [text, ''] : [before, after];
  const isWhole = /^\d*$/.test(whole) || (IN_THOUSANDS.test(whole) && (isGrouped || !whole.includes(mark)));
  if (!isWhole || whole + fraction === '') return { fault: 'notAnAmount' };
  // Three zeros could be meant as thousands, and fewer cannot.
  if (fraction.length > decimals && (fraction.length === 3 || /[1-9]/.test(fraction.slice(decimals))))
    return { fault: 'tooFine' };
  const units = Number(whole.replace(/\D/g, '') + fraction.padEnd(decimals, '0').slice(0, decimals));
  return Number.isSafeInteger(units) ? { units } : { fault: 'tooLarge' };
}
