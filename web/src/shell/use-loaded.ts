import { useEffect, useState } from 'preact/hooks';
import { isOutage } from './service.js';

const RETRY_MS = 3000;

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  /** Keeps the old value on show until the new one comes. */
  reload: () => void;
}

/** Loads a value whenever `key` changes, and never shows one that was loaded for another key. It outwaits an outage. */
export function useLoaded<Value>(key: string, load: (signal: AbortSignal) => Promise<Value>): Loaded<Value> {
  const [result, setResult] = useState<{ key: string; value?: Value; error?: unknown }>({ key });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setResult({ key, value }),
      (error: unknown) => signal.aborted || setResult({ key, error }),
    );
    return () => controller.abort();
  }, [key, attempt]);
  const reload = (): void => setAttempt((count) => count + 1);
  useEffect(() => {
    if (!isOutage(result.error)) return;
    const timer = setTimeout(reload, RETRY_MS);
    return () => clearTimeout(timer);
  }, [result]);
  return { ...(result.key === key && result), reload };
}

/** Loads it again every `everyMs`, and when the tab is come back to. */
export function useRefreshed<Value>(key: string, everyMs: number, load: () => Promise<Value>): Loaded<Value> {
  const loaded = useLoaded(key, load);
  const { value, error, reload } = loaded;
  useEffect(() => {
    if (value === undefined && !error) return;
    const refresh = (): unknown => document.hidden || reload();
    const timer = setTimeout(refresh, everyMs);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, [value, error]);
  return loaded;
}
