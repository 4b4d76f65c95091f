import { useState } from 'preact/hooks';
import { Kept } from '../account/kept.js';
import { launchLanguage } from '../account/launch.js';
import { hasStaffKey } from '../account/visitor.js';
import { languageFor, locale, speak } from '../words/language.js';
import type { Route } from './route.js';
import { useLoaded } from './use-loaded.js';

const choice = new Kept('localStorage', 'blackjack.language');

/** The player's own choice comes first, then the launch's language, then the browser's. */
function wishedTag({ page, query }: Route): string {
  const ofLaunch = page === 'launch' ? query.get('language') : launchLanguage();
  const tags = [ofLaunch ?? '', ...navigator.languages];
  const chosen = languageFor(choice.get() ?? '');
  if (!chosen) return tags.find(languageFor) ?? 'en';
  // A choice names no region, so it takes one from the others.
  return tags.find((tag) => languageFor(tag) === chosen) ?? chosen;
}

export interface Language {
  /** Staff's pages are in English. */
  isForStaff: boolean;
  /** Until then, `t` speaks the language from before. */
  isSpoken: boolean;
  /** Why the language's file did not come. */
  error?: unknown;
  choose: (language: string) => void;
}

/** Has `t` speak the language that this page should be in. */
export function useLanguage(route: Route): Language {
  const [, setChosen] = useState('');
  const isForStaff = route.page === 'office' || (route.page !== 'launch' && hasStaffKey());
  const tag = isForStaff ? 'en' : wishedTag(route);
  const { value, error } = useLoaded(tag, (signal) => speak(tag, signal).then(locale));
  const choose = (language: string): void => {
    choice.set(language);
    setChosen(language);
  };
  return { isForStaff, isSpoken: value !== undefined || error !== undefined, error, choose };
}
