import { isProblem } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { errorText, isMissingCode } from '../words/errors.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { isOutage, onReply } from './service.js';
import type { Loaded } from './use-loaded.js';

export function ErrorNotice({ error, retry }: { error: unknown; retry?: () => void }): JSX.Element | null {
  const money = useMoney();
  if (!error) return null;
  const isFinal = isProblem(error, 'not-found', 'invalid-request', 'forbidden');
  // A browser remembers an import that failed until the page is loaded again.
  const again = isMissingCode(error) ? (): void => location.reload() : retry;
  return (
    <p class="notice" role="alert">
      {errorText(error, money)} {again && !isFinal && <button onClick={again}>{t('shell.tryAgain')}</button>}
    </p>
  );
}

/** Goes away when the service is back. Only for pages that then show whether the request took effect. */
export function PassingNotice({ error }: { error: unknown }): JSX.Element {
  const [outdated, setOutdated] = useState<unknown>(null);
  useEffect(() => {
    if (isOutage(error)) return onReply((_, { ok }) => ok && setOutdated(error));
  }, [error]);
  return <ErrorNotice error={error === outdated ? null : error} />;
}

interface WhenLoadedProps<Value> {
  loaded: Loaded<Value>;
  children: (value: Value) => ComponentChildren;
}

export function WhenLoaded<Value>({ loaded, children }: WhenLoadedProps<Value>): JSX.Element {
  if (loaded.error) return <ErrorNotice error={loaded.error} retry={loaded.reload} />;
  return loaded.value === undefined ? (
    <p class="quiet">{t('shell.loading')}</p>
  ) : (
    <>{children(loaded.value)}</>
  );
}
