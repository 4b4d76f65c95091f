import { IntlMessageFormat } from 'intl-messageformat';
import english from './languages/en.json';

type Catalog = typeof english;
/** A section of a language's file, and a name in it. */
export type TextKey = {
  [Section in keyof Catalog]: `${Section}.${keyof Catalog[Section] & string}`;
}[keyof Catalog];
export type TextValues = Record<string, string | number | boolean | null | undefined>;

/** Each is fetched when it is chosen. */
const OTHER_FILES = import.meta.glob<Catalog>(['./languages/*.json', '!./languages/en.json'], {
  import: 'default',
});
export const LANGUAGES = ['en', ...Object.keys(OTHER_FILES).map((path) => /([\w-]+)\.json$/.exec(path)![1])];

let current = { locale: 'en', catalog: english, formats: new Map<TextKey, IntlMessageFormat>() };

/** For `Intl`. It keeps the region of the chosen language, so `de-CH` writes numbers in the Swiss way. */
export const locale = (): string => current.locale;

/** The language of ours that serves a tag such as `de-AT`. */
export function languageFor(tag: string): string | undefined {
  try {
    const { baseName, language } = new Intl.Locale(tag);
    return [baseName, language].find((name) => LANGUAGES.includes(name));
  } catch {
    // Some browsers offer a tag that `Intl` refuses, such as `en-US@posix`.
    return undefined;
  }
}

/** Takes a tag that `languageFor` knows. Pages must be drawn again after it. */
export async function speak(tag: string, signal: AbortSignal): Promise<void> {
  const catalog = (await OTHER_FILES[`./languages/${languageFor(tag)}.json`]?.()) ?? english;
  // A file that comes late must not undo a later choice.
  if (signal.aborted) return;
  const { baseName } = new Intl.Locale(tag);
  current = { locale: baseName, catalog, formats: new Map() };
  document.documentElement.lang = baseName;
}

export function isTextKey(key: string): key is TextKey {
  const [section, name] = key.split('.');
  return Object.hasOwn(english[section as keyof Catalog] ?? {}, name);
}

/** A text in the present language, from its ICU message. Never keep the result in a module's constant. */
export function t(key: TextKey, values?: TextValues): string {
  let format = current.formats.get(key);
  if (!format) {
    const [section, name] = key.split('.') as [keyof Catalog, string];
    const message = (current.catalog[section] as Record<string, string>)[name];
    format = new IntlMessageFormat(message, current.locale, undefined, { ignoreTag: true });
    current.formats.set(key, format);
  }
  return format.format(values) as string;
}
