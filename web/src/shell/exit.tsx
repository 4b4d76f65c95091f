import type { JSX } from 'preact';
import { t } from '../words/language.js';
import { isFramed, tellHost } from './host.js';

/** A page that acts on `exit` takes the frame away meanwhile, and this timer with it. */
const HOST_TURN_MS = 1500;

/** The way back to the operator's site, if there is one. */
export function Exit({ returnUrl }: { returnUrl?: string | null }): JSX.Element | null {
  const leave = (event: Event): void => {
    if (!isFramed) return;
    event.preventDefault();
    tellHost({ type: 'exit' });
    if (returnUrl) setTimeout(() => open(returnUrl, '_top'), HOST_TURN_MS);
  };
  if (returnUrl) {
    return (
      <a class="exit" href={returnUrl} target="_top" onClick={leave}>
        {t('shell.exit')}
      </a>
    );
  }
  if (!isFramed) return null;
  return (
    <button class="exit" onClick={leave}>
      {t('shell.exit')}
    </button>
  );
}
