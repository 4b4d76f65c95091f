import type { JSX } from 'preact';
import { Suit } from './suit.js';

const [GOLD, RED, BLUE, SKIN, INK, WHITE] = [
  '#e7b53c',
  '#c3272f',
  '#27498f',
  '#fbe3c5',
  '#23202b',
  '#fffdf7',
];

type Shape = [fill: string, outline: string];

/** What is drawn behind the face, and what over it. `robe` stands for the suit's colour. */
const FIGURES: Record<string, { behind: Shape[]; over: Shape[] }> = {
  K: {
    behind: [
      ['#dfe4ea', 'M19.5-22V-50L21.5-55L23.5-50V-22Z'],
      [GOLD, 'M17-23H26V-20H23V-12H20V-20H17Z'],
      [WHITE, 'M-10-42Q-16-30-14-22Q-10-19-7-23H7Q10-19 14-22Q16-30 10-42Z'],
    ],
    over: [
      [WHITE, 'M-8.5-31Q-8-18 0-14Q8-18 8.5-31Q5-27 0-30Q-5-27-8.5-31Z'],
      ['none', 'M-2.5-26H2.5M-3-23L-2-19M3-23L2-19'],
      [GOLD, 'M-10-41L-13-54L-6-48L0-56L6-48L13-54L10-41Z'],
      ['robe', 'M-10-41L-10.7-44H10.7L10-41Z'],
    ],
  },
  Q: {
    behind: [
      ['none', 'M21-12Q19-24 21-34'],
      [RED, 'M21-42Q24-44 24-40Q28-39 25-36Q26-32 22-33Q19-30 18-34Q14-36 18-39Q17-43 21-42Z'],
      ['#b9722c', 'M-9-43Q-16-34-14-24Q-17-18-11-16L-5-22H5L11-16Q17-18 14-24Q16-34 9-43Z'],
    ],
    over: [
      ['#b9722c', 'M-9-34Q-10-44 0-44Q10-44 9-34Q4-37 0-42Q-4-37-9-34Z'],
      [RED, 'M-2.2-27.5Q0-28.8 2.2-27.5Q0-25.5-2.2-27.5Z'],
      [GOLD, 'M-9-43L-11-51L-5.5-48Q-3-50 0-55Q3-50 5.5-48L11-51L9-43Q0-46-9-43Z'],
    ],
  },
  J: {
    behind: [
      [GOLD, 'M20.5-10V-42H22.5V-10Z'],
      ['#dfe4ea', 'M21.5-55Q27-46 21.5-40Q16-46 21.5-55Z'],
      [GOLD, 'M-10-42Q-14-34-13-27Q-10-23-6-26H6Q10-23 13-27Q14-34 10-42Z'],
    ],
    over: [
      ['none', 'M-2.5-27.5Q0-26 2.5-27.5'],
      [WHITE, 'M2-47Q4-57 15-55Q12-48 2-47Z'],
      ['robe', 'M-10-40Q-16-45-10-49Q0-53 10-47Q14-43 10-41Z'],
      [GOLD, 'M-10-39.5V-42.5L10-43.5V-40.5Z'],
    ],
  },
};

const BODY: Shape[] = [
  ['robe', 'M-27 0V-9Q-22-19-8-22H8Q22-19 27-9V0Z'],
  ['trim', 'M-9-21H9L6 0H-6Z'],
  [GOLD, 'M-14-20.5L-9-22L-5 0H-11ZM14-20.5L9-22L5 0H11Z'],
  [GOLD, 'M0-12L3-7L0-2L-3-7ZM-19-12L-17-8L-19-4L-21-8ZM19-12L21-8L19-4L17-8Z'],
];

const FACE: Shape[] = [
  [WHITE, 'M-10-22Q0-10 10-22L5-24H-5Z'],
  [SKIN, 'M-4-26V-21Q0-17 4-21V-26Z'],
  [SKIN, 'M-8.5-42V-33Q-8-24 0-23Q8-24 8.5-33V-42Z'],
  [INK, 'M-5-35.5Q-3.7-37-2.4-35.5Q-3.7-34.5-5-35.5ZM5-35.5Q3.7-37 2.4-35.5Q3.7-34.5 5-35.5Z'],
  ['none', 'M0.3-35L-1-31H1'],
];

/** A jack, queen or king: one bust, and the same again upside down. */
export function Court({ rank, suit }: { rank: string; suit: string }): JSX.Element {
  const [robe, trim] = 'DH'.includes(suit) ? [RED, BLUE] : [BLUE, RED];
  const dyes: Record<string, string> = { robe, trim };
  const { behind, over } = FIGURES[rank];
  return (
    <>
      <rect x="-27" y="-58" width="54" height="116" rx="2" fill="#fbf1d6" stroke={BLUE} stroke-width="0.8" />
      {[0, 180].map((angle) => (
        <g transform={`rotate(${angle})`}>
          <g stroke={INK} stroke-width="0.6" stroke-linejoin="round" stroke-linecap="round">
            {[...BODY, ...behind, ...FACE, ...over].map(([fill, outline]) => (
              <path d={outline} fill={dyes[fill] ?? fill} />
            ))}
          </g>
          <Suit suit={suit} x={-20} y={-50} size={10} />
        </g>
      ))}
    </>
  );
}
