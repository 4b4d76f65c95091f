import type { ComponentChildren, JSX } from 'preact';
import { t } from '../words/language.js';

/** For a player whose way back in is the operator's site. */
export function LaunchEnded({ why, children }: { why: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="panel account">
      <h1>{t('account.openAgain')}</h1>
      <p class="notice" role="alert">
        {why}
      </p>
      <p class="quiet">{t('account.roundWaits')}</p>
      {children}
    </div>
  );
}
