import { useEffect, useState } from 'preact/hooks';

/** Longer than a double tap, and than it takes to stop a finger that is on its way. */
const SEEING_MS = 500;

/** Whether a decision has been on show long enough for a press to be meant for it. Null is no decision. */
export function useSeen(decision: string | null): boolean {
  const [seen, setSeen] = useState<string | null>(null);
  useEffect(() => {
    setSeen(null);
    const timer = setTimeout(() => setSeen(decision), SEEING_MS);
    return () => clearTimeout(timer);
  }, [decision]);
  return decision !== null && seen === decision;
}
