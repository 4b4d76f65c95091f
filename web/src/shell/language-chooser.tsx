import type { JSX } from 'preact';
import { languageFor, LANGUAGES, locale, t } from '../words/language.js';

/** Its name in itself, which its speakers can find whatever the page is in. */
function ownName(language: string): string {
  const name = new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}

export function LanguageChooser({ onChoose }: { onChoose: (language: string) => void }): JSX.Element {
  return (
    <span class="language">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="9" />
        <ellipse cx="12" cy="12" rx="4" ry="9" />
        <path d="M3 12h18" />
      </svg>
      <select
        aria-label={t('shell.language')}
        value={languageFor(locale())}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        {LANGUAGES.map((language) => (
          <option key={language} value={language} lang={language}>
            {ownName(language)}
          </option>
        ))}
      </select>
    </span>
  );
}
