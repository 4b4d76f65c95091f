import { ifUnquoted, type Kind } from '../http/request-fields.js';
import { MAX_URL_LENGTH, url } from '../outbound/endpoint.dto.js';

const MAX_TAG_LENGTH = 35;

/** Takes a POSIX locale too, such as `de_DE.UTF-8`. A word such as "German" has the form of a tag, and is none. */
function canonicalTag(typed: unknown): string | null {
  if (typeof typed !== 'string' || typed.length > MAX_TAG_LENGTH) return null;
  try {
    const tag = typed
      .trim()
      .replace(/[.@].*/, '')
      .replaceAll('_', '-');
    const { baseName, language } = new Intl.Locale(tag);
    return /^[a-z]{2,3}$/.test(language ?? '') ? baseName : null;
  } catch {
    return null;
  }
}

export const languageTag: Kind = {
  schema: { type: 'string', maxLength: MAX_TAG_LENGTH },
  expected: 'a language tag, such as de or es-MX',
  normalise: (value) => canonicalTag(value) ?? value,
  accepts: (value) => canonicalTag(value) !== null,
  cause: ifUnquoted,
};

/** A page links to it, so any other scheme could run a script there. */
export const pageUrl: Kind = {
  ...url,
  expected: `an http or https address of at most ${MAX_URL_LENGTH} characters, such as https://casino.example/games`,
  accepts: (value) => url.accepts(value) && /^https?:/.test(value as string),
};
