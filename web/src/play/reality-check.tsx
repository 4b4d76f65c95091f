import type { Problem } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { chips, counted } from '../words/numbers.js';
import { useSeen } from './use-seen.js';

const resultText = (net: number): string =>
  net === 0 ? 'broken even' : `${net > 0 ? 'won' : 'lost'} ${chips(Math.abs(net))}`;

interface RealityCheckProps {
  due: Problem;
  onPlayOn: () => void;
}

/** It has no shortcut, and ignores a press that was meant for the bet which it replaces. */
export function RealityCheck({ due, onPlayOn }: RealityCheckProps): JSX.Element {
  const { minutes = 0, wagered = 0, net = 0, requestId } = due;
  const isSeen = useSeen(requestId);
  return (
    <p class="notice" role="alert">
      You have played for {counted(minutes, 'minute')}, staked {chips(wagered)} and {resultText(net)}.{' '}
      <button aria-disabled={!isSeen} onClick={() => isSeen && onPlayOn()}>
        Keep playing
      </button>{' '}
      <a href="#/account">Take a break</a>
    </p>
  );
}
