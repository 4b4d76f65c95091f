import { useEffect, useState } from 'preact/hooks';

const SIGNS_OF_USE = ['focus', 'pointerdown', 'keydown', 'visibilitychange'];

function openChannel(): BroadcastChannel | null {
  try {
    return new BroadcastChannel('blackjack.stream');
  } catch {
    // A browser that denies a frame storage may deny it this too.
    return null;
  }
}

/**
 * Whether this tab may hold a stream. Over HTTP/1.1 all tabs share six connections to the service, and six streams
 * would leave none to bet on, so only the table that was last used has one. Web Locks would need HTTPS.
 */
export function useStreamTurn(): boolean {
  const [hasTurn, setHasTurn] = useState(false);
  useEffect(() => {
    const channel = openChannel();
    if (!channel) return;
    const claim = (): void => {
      if (document.hidden) return;
      channel.postMessage(null);
      setHasTurn(true);
    };
    channel.onmessage = () => setHasTurn(false);
    claim();
    for (const type of SIGNS_OF_USE) addEventListener(type, claim);
    return () => {
      for (const type of SIGNS_OF_USE) removeEventListener(type, claim);
      channel.close();
    };
  }, []);
  return hasTurn;
}
