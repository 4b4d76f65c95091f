import { useEffect, useState } from 'preact/hooks';

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  /** Keeps the old value on show until the new one comes. */
  reload: () => void;
}

/** Loads a value whenever `key` changes, and never shows one that was loaded for another key. */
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
  return { ...(result.key === key && result), reload: () => setAttempt((count) => count + 1) };
}
