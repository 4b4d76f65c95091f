const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;

/** How long the reply asks its caller to stay away; 0 if it does not say. */
export function retryAfterMs(response: Response | undefined): number {
  const value = response?.headers.get('retry-after') ?? '';
  const ms = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return ms > 0 ? ms : 0;
}

/** Waits longer after each failure, and by a random share, so that clients do not all come back at once. */
export function backOff(failures: number, atLeastMs: number, signal?: AbortSignal): Promise<void> {
  const ceiling = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_DELAY_MS);
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const timer = setTimeout(finish, Math.max(atLeastMs, (ceiling * (1 + Math.random())) / 2));
    signal?.addEventListener('abort', finish);
    function finish(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    }
  });
}
