import './cards.css';
import type { JSX } from 'preact';
import { t } from '../words/language.js';
import { cardText } from '../words/names.js';
import { Court } from './court.js';
import { Pips } from './pips.js';
import { Suit } from './suit.js';

const VIEW_BOX = '-50 -70 100 140';
const BLANK = { x: -49.5, y: -69.5, width: 99, height: 139, rx: 7, fill: '#fffdf7', stroke: '#b9b4a5' };

export function PlayingCard({ card }: { card: string }): JSX.Element {
  const [rank, suit] = card;
  return (
    <svg
      class={'DH'.includes(suit) ? 'card red' : 'card'}
      viewBox={VIEW_BOX}
      role="img"
      aria-label={cardText(card)}
    >
      <rect {...BLANK} />
      {[0, 180].map((angle) => (
        <g class={angle ? 'face' : 'index'} transform={`rotate(${angle})`}>
          <text x="-38" y="-47" textLength={rank === 'T' ? 20 : undefined} lengthAdjust="spacingAndGlyphs">
            {rank === 'T' ? '10' : rank}
          </text>
          <Suit suit={suit} x={-38} y={-34} size={15} />
        </g>
      ))}
      <g class="face">
        {'JQK'.includes(rank) ? <Court rank={rank} suit={suit} /> : <Pips rank={rank} suit={suit} />}
      </g>
      <g class="small-face">
        <Suit suit={suit} x={17} y={32} size={48} />
      </g>
    </svg>
  );
}

const LATTICE = Array.from({ length: 9 * 6 }, (_, index) => {
  const [x, y] = [-32.5 + (index % 6) * 13, -52 + Math.floor(index / 6) * 13];
  return `M${x} ${y - 6.5}l6.5 6.5l-6.5 6.5l-6.5-6.5Z`;
}).join('');

export function CardBack(): JSX.Element {
  return (
    <svg class="card back" viewBox={VIEW_BOX} role="img" aria-label={t('felt.faceDown')}>
      <rect {...BLANK} />
      <rect x="-44" y="-64" width="88" height="128" rx="4" fill="#8c1c2b" />
      <path d={LATTICE} fill="#a62a3a" stroke="#e2a9a0" stroke-width="0.6" />
      <circle r="20" fill="#6d1320" stroke="currentColor" stroke-width="1.5" />
      <Suit suit="S" x={0} y={0} size={22} />
    </svg>
  );
}
