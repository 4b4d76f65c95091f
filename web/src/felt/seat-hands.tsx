import type { JSX } from 'preact';
import { PlayingCard } from '../cards/playing-card.js';
import { lineText, OUTCOME_NAMES, STAKE_NAMES, totalText } from '../words/names.js';
import { chips, signedChips } from '../words/numbers.js';
import type { SceneHand, SceneSeat, Stake } from './scene.js';

function toneOf({ result }: Stake): string {
  if (!result?.net) return 'tag';
  return result.net > 0 ? 'tag won' : 'tag lost';
}

function Hand({ hand, label, active }: { hand: SceneHand; label: string; active: boolean }): JSX.Element {
  const { cards, amount, result } = hand;
  return (
    <div class="hand" role="group" aria-label={label} aria-current={active}>
      <span class="total">{totalText(cards)}</span>
      <div class="cards">
        {cards.map((card, index) => (
          <PlayingCard key={`${index} ${card}`} card={card} />
        ))}
      </div>
      <span class={toneOf(hand)}>
        {result ? `${OUTCOME_NAMES[result.outcome]} ${signedChips(result.net)}` : `Bet ${chips(amount)}`}
      </span>
    </div>
  );
}

interface SeatHandsProps {
  number: number;
  seat: SceneSeat;
  caption: string;
  /** The id of the hand that has the turn. */
  activeHand?: number;
}

export function SeatHands({
  number,
  seat: { hands, extras },
  caption,
  activeHand,
}: SeatHandsProps): JSX.Element {
  return (
    <div class="seat-hands">
      <div class="hands">
        {hands.map((hand, index) => (
          <Hand
            key={hand.id}
            hand={hand}
            label={hands.length > 1 ? `Seat ${number}, hand ${index + 1}` : `Seat ${number}, hand`}
            active={hand.id === activeHand}
          />
        ))}
      </div>
      {[...extras].map(([type, stake]) => (
        <span key={type} class={`${toneOf(stake)} extra`}>
          {STAKE_NAMES[type]}
          {stake.result && stake.result.net > 0 && `: ${lineText(stake.result.outcome)}`}{' '}
          {stake.result ? signedChips(stake.result.net) : chips(stake.amount)}
        </span>
      ))}
      <span class="hands-caption" aria-hidden="true">
        {caption}
      </span>
    </div>
  );
}
