import { InvalidArgumentError } from 'commander';

const SUFFIX_EXPONENTS: Readonly<Record<string, number>> = { '': 0, k: 3, m: 6, b: 9, g: 9 };

/** Reads 1000000, 1,000,000, 1_000_000, 1e6 and 1M alike; anything else is NaN. */
export function parseNumber(text: string): number {
  const ungrouped = text.trim().replace(/(?<=\d)(_(?=\d)|,(?=\d{3}(?!\d)))/g, '');
  const match = /^(\d+(?:\.\d+)?)(?:e\+?(\d+)|([kmbg]))?$/.exec(ungrouped.toLowerCase());
  if (!match) return NaN;
  const [, digits, exponent, suffix = ''] = match;
  return Number(`${digits}e${exponent ?? SUFFIX_EXPONENTS[suffix]}`);
}

/** A parser for a flag's argument. */
export function wholeNumberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = parseNumber(text);
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new InvalidArgumentError(
      `It must be a whole number from ${min} to ${max.toLocaleString('en-US')}.`,
    );
  };
}
