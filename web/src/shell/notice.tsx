import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { errorText } from '../words/errors.js';
import { isOutage, onReply } from './service.js';
import type { Loaded } from './use-loaded.js';

export function ErrorNotice({ error, retry }: { error: unknown; retry?: () => void }): JSX.Element | null {
  if (!error) return null;
  return (
    <p class="notice" role="alert">
      {errorText(error)} {retry && <button onClick={retry}>Try again</button>}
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
  return loaded.value === undefined ? <p class="quiet">Loading…</p> : <>{children(loaded.value)}</>;
}
