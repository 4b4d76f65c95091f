import type { JSX } from 'preact';
import { Suit } from './suit.js';

/** Heights from the card's middle: the rows of the two outer columns, then those of the centre one. */
const LAYOUTS: Record<string, [outer: number[], centre: number[]]> = {
  2: [[], [-42, 42]],
  3: [[], [-42, 0, 42]],
  4: [[-42, 42], []],
  5: [[-42, 42], [0]],
  6: [[-42, 0, 42], []],
  7: [[-42, 0, 42], [-21]],
  8: [
    [-42, 0, 42],
    [-21, 21],
  ],
  9: [[-42, -14, 14, 42], [0]],
  T: [
    [-42, -14, 14, 42],
    [-28, 28],
  ],
};
const COLUMN = 15.5;

export function Pips({ rank, suit }: { rank: string; suit: string }): JSX.Element {
  if (rank === 'A') return <Suit suit={suit} x={0} y={0} size={suit === 'S' ? 54 : 42} />;
  const [outer, centre] = LAYOUTS[rank];
  const places = [
    ...outer.flatMap((y) => [
      [-COLUMN, y],
      [COLUMN, y],
    ]),
    ...centre.map((y) => [0, y]),
  ];
  return (
    <>
      {places.map(([x, y]) => (
        <Suit suit={suit} x={x} y={y} size={19} inverted={y > 0} />
      ))}
    </>
  );
}
