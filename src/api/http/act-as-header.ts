import { invalidRequest, type Problem } from '../../core/problems/problem.js';
import { playerName, tidyName } from './player-name.js';

const refusal = (detail: string): Problem => invalidRequest({ pointer: '/Act-As', detail });

function decoded(header: string): string | undefined {
  try {
    return /^[!-~]*$/.test(header) ? decodeURIComponent(header) : undefined;
  } catch {
    return undefined;
  }
}

/** The `playerName` that the header holds. */
export function nameInActAs(header: string): string {
  // Node joins repeated headers with a comma and a space.
  if (/,( |$)/.test(header)) throw refusal('must be sent once, with any comma written as %2C');
  const text = decoded(header);
  if (text === undefined)
    throw refusal('must be percent-encoded UTF-8, such as external:Zo%C3%AB%20100%25 for "Zoë 100%"');
  const name = tidyName(text);
  if (!playerName.accepts(name)) throw refusal(`must be ${playerName.expected}`);
  return name;
}
