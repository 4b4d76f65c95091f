import { useState } from 'preact/hooks';
import { Kept } from '../account/kept.js';

export interface Setting {
  on: boolean;
  toggle: () => void;
}

/** A switch that is on until the player turns it off, and that this browser remembers. */
export function useSetting(name: string): Setting {
  const kept = new Kept('localStorage', `blackjack.${name}`);
  const [on, setOn] = useState(() => kept.get() !== 'off');
  const toggle = (): void => {
    kept.set(on ? 'off' : null);
    setOn(!on);
  };
  return { on, toggle };
}
