import type { JSX } from 'preact';
import { PlayingCard } from '../cards/playing-card.js';
import {
  BONUS_NAMES,
  lineText,
  OUTCOME_NAMES,
  SHORT_STAKE_NAMES,
  STAKE_NAMES,
  totalText,
} from '../words/names.js';
import { chips, signedChips } from '../words/numbers.js';
import { bonusOdds } from '../words/variants.js';
import type { SceneHand, SceneSeat, Stake } from './scene.js';

function toneOf({ result }: Stake): string {
  if (!result?.net) return 'tag';
  return result.net > 0 ? 'tag won' : 'tag lost';
}

function stakeText({ amount, freeBet, doubles, result }: SceneHand): string {
  if (!result)
    return `${freeBet > 0 ? 'Bet' : (['Bet', 'Doubled'][doubles] ?? 'Redoubled')} ${chips(amount)}`;
  const name = result.outcome === 'push' && result.net < 0 ? 'Tie' : OUTCOME_NAMES[result.outcome];
  return `${name} ${signedChips(result.net)}`;
}

function Hand({ hand, label, active }: { hand: SceneHand; label: string; active: boolean }): JSX.Element {
  const { cards, amount, freeBet, switched, result } = hand;
  return (
    <div class={switched ? 'hand switched' : 'hand'} role="group" aria-label={label} aria-current={active}>
      <span class="total">{totalText(cards)}</span>
      <div class="cards">
        {cards.map((card, index) => (
          <PlayingCard key={`${index} ${card}`} card={card} />
        ))}
      </div>
      {(result || amount > 0) && <span class={toneOf(hand)}>{stakeText(hand)}</span>}
      {freeBet > 0 && <span class="tag free-bet">Free bet {chips(freeBet)}</span>}
      {result?.bonus && (
        <span class="tag extra">
          {BONUS_NAMES[result.bonus]} pays {bonusOdds(result.bonus)}
        </span>
      )}
    </div>
  );
}

interface SeatHandsProps {
  number: number;
  seat: SceneSeat;
  caption: string;
  /** The id of the hand that has the turn, or `all` for a decision that is the whole seat's. */
  activeHand?: number | 'all';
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
            active={activeHand === 'all' || hand.id === activeHand}
          />
        ))}
      </div>
      {[...extras].map(([type, stake]) => (
        <span key={type} class={`${toneOf(stake)} extra`}>
          <span class="in-full" data-short={SHORT_STAKE_NAMES[type]}>
            <span>
              {STAKE_NAMES[type]}
              {stake.result && stake.result.net > 0 && `: ${lineText(stake.result.outcome)}`}
            </span>
          </span>{' '}
          {stake.result ? signedChips(stake.result.net) : chips(stake.amount)}
        </span>
      ))}
      <span class="hands-caption" aria-hidden="true">
        {caption}
      </span>
    </div>
  );
}
