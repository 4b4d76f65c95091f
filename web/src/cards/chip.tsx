import type { JSX } from 'preact';
import { useMoney } from '../words/money-context.js';

/** A chip takes the colour of the first value that it reaches. */
const COLOURS: [from: number, colour: string][] = [
  [25_000, '#0d7480'],
  [5000, '#a8480f'],
  [1000, '#8f7000'],
  [500, '#62339a'],
  [100, '#1d1f26'],
  [50, '#b32430'],
  [0, '#2358ad'],
];

const FACE_WIDTH = 29;

/** Always beside a label that gives the exact amount. */
export function Chip({ amount }: { amount: number }): JSX.Element {
  const colour = COLOURS.find(([from]) => amount >= from)?.[1];
  const face = useMoney().face(amount);
  return (
    <svg class="chip" viewBox="-25 -25 50 50" aria-hidden="true">
      <circle r="24.5" fill={colour} />
      <circle r="21.5" fill="none" stroke="#f7f2e4" stroke-width="6" pathLength={48} stroke-dasharray="3 5" />
      <circle r="24.5" fill="none" stroke="#0007" />
      <circle r="16" fill="#f7f2e4" />
      <text
        y="4.3"
        font-size={face.length > 3 ? 10 : 13}
        textLength={face.length > 4 ? FACE_WIDTH : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {face}
      </text>
    </svg>
  );
}
