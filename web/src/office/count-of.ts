import { numberText } from '../words/numbers.js';

/** For the office's English, and a noun whose plural takes an s. */
export const countOf = (count: number, noun: string): string =>
  `${numberText(count)} ${noun}${count === 1 ? '' : 's'}`;
