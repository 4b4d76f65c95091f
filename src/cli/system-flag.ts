import { InvalidArgumentError } from 'commander';
import { BadSystemError, SYSTEM_NAMES, type Tags, tagsOf } from '../core/analysis/counting/systems.js';

export const ABOUT_SYSTEM = `${SYSTEM_NAMES.join(', ')}, or ten tags, ace first: -1,1,1,1,1,1,0,0,0,-1.`;

/** A parser for a flag's argument. A list may be pasted from JSON, or from a page that prints a true minus sign. */
export function parseSystem(text: string): Tags {
  const words = text.replaceAll('−', '-').match(/[^\s,;[\]]+/g) ?? [];
  try {
    return tagsOf(/^\s*\p{L}/u.test(text) || words.length === 0 ? text : words.map(Number));
  } catch (error) {
    if (!(error instanceof BadSystemError)) throw error;
    throw new InvalidArgumentError(`It ${error.message}.`);
  }
}
