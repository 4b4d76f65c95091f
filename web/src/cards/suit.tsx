import type { JSX } from 'preact';

const lobe = (x: number, y: number): string => `M${x - 23} ${y}a23 23 0 1 1 46 0a23 23 0 1 1-46 0Z`;

/** Each about 100 units across, centred on the origin. */
const OUTLINES: Record<string, string> = {
  C: `${lobe(0, -27)}${lobe(-26, 12)}${lobe(26, 12)}M-10-10H10L14 6L4 14Q6 42 18 50H-18Q-6 42-4 14L-14 6Z`,
  D: 'M0-54Q17-23 41 0Q17 23 0 54Q-17 23-41 0Q-17-23 0-54Z',
  H: 'M0 50C-14 26-48 6-48-20C-48-52-10-58 0-24C10-58 48-52 48-20C48 6 14 26 0 50Z',
  S: 'M0-52C14-28 46-12 46 12C46 38 14 42 4 20Q6 42 18 50H-18Q-6 42-4 20C-14 42-46 38-46 12C-46-12-14-28 0-52Z',
};

interface SuitProps {
  suit: string;
  x: number;
  y: number;
  size: number;
  inverted?: boolean;
}

export function Suit({ suit, x, y, size, inverted }: SuitProps): JSX.Element {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${inverted ? 180 : 0})`;
  return <path d={OUTLINES[suit]} transform={transform} fill="currentColor" />;
}
