import type { JSX } from 'preact';
import { heldLaunch } from '../account/launch.js';
import type { Visitor } from '../account/visitor.js';
import { t } from '../words/language.js';
import { Exit } from './exit.js';
import { isFramed } from './host.js';
import { LanguageChooser } from './language-chooser.js';
import type { Language } from './use-language.js';

interface MastheadProps {
  page: string;
  visitor?: Visitor | null;
  language: Language;
}

export function Masthead({ page, visitor, language }: MastheadProps): JSX.Element {
  // While a new link is opened, whatever the tab holds may be another customer's.
  const isLaunching = page === 'launch';
  const launch = isLaunching ? null : heldLaunch();
  const link = (to: string, text: string): JSX.Element => (
    <a
      href={`#/${to}`}
      class={to === 'account' ? 'who' : undefined}
      aria-current={page === to ? 'page' : undefined}
    >
      {text}
    </a>
  );
  return (
    <header class="masthead">
      <a class="brand" href={isLaunching ? undefined : '#/'}>
        <img src="/favicon.svg" alt="" width="26" height="26" />
        <span>Blackjack</span>
      </a>
      {!isLaunching && (visitor || !launch) && (
        <nav aria-label={t('shell.pages')}>
          {link('', t('shell.tables'))}
          {link('history', t('shell.history'))}
          {visitor?.ownKey && link('office', 'Office')}
          {!launch && !isFramed && <a href="/docs">API</a>}
          {visitor && link('account', (visitor.player ?? visitor.ownKey!).name)}
        </nav>
      )}
      {!isLaunching && !language.isForStaff && <LanguageChooser onChoose={language.choose} />}
      <Exit returnUrl={launch?.returnUrl} />
    </header>
  );
}
