import type { ComponentChildren, JSX } from 'preact';
import { errorText } from '../words/errors.js';
import type { Loaded } from './use-loaded.js';

export function ErrorNotice({ error, retry }: { error: unknown; retry?: () => void }): JSX.Element | null {
  if (!error) return null;
  return (
    <p class="notice" role="alert">
      {errorText(error)} {retry && <button onClick={retry}>Try again</button>}
    </p>
  );
}

interface WhenLoadedProps<Value> {
  loaded: Loaded<Value>;
  children: (value: Value) => ComponentChildren;
}

export function WhenLoaded<Value>({ loaded, children }: WhenLoadedProps<Value>): JSX.Element {
  if (loaded.error) return <ErrorNotice error={loaded.error} retry={loaded.reload} />;
  return loaded.value === undefined ? <p class="quiet">Loading…</p> : <>{children(loaded.value)}</>;
}
