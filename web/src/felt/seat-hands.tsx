import type { JSX } from 'preact';
import { PlayingCard } from '../cards/playing-card.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { bonusName, lineText, outcomeName, shortStakeName, stakeName, totalText } from '../words/names.js';
import { bonusOdds } from '../words/variants.js';
import type { SceneHand, SceneSeat, Stake } from './scene.js';

function toneOf({ result }: Stake): string {
  if (!result?.net) return 'tag';
  return result.net > 0 ? 'tag won' : 'tag lost';
}

function stateOf({ freeBet, doubles, result }: SceneHand): string {
  if (!result) return t('felt.stake', { doubles: freeBet > 0 ? 0 : doubles });
  return result.outcome === 'push' && result.net < 0 ? t('felt.tie') : outcomeName(result.outcome);
}

/** What is staked, and once it is paid, the net. */
function Amount({ amount, result }: Stake): JSX.Element {
  const money = useMoney();
  return <>{result ? money.signed(result.net) : money.text(amount)}</>;
}

interface HandProps {
  seat: number;
  hand: SceneHand;
  label: string;
  active: boolean;
}

function Hand({ seat, hand, label, active }: HandProps): JSX.Element {
  const { cards, amount, freeBet, switched, result } = hand;
  return (
    <div class={switched ? 'hand switched' : 'hand'} role="group" aria-label={label} aria-current={active}>
      <div class="held" data-seat={seat}>
        <span class="total">{totalText(cards)}</span>
        <div class="cards">
          {cards.map((card, index) => (
            <PlayingCard key={`${index} ${card}`} card={card} />
          ))}
        </div>
      </div>
      {(result || amount > 0) && (
        <span class={toneOf(hand)}>
          <span class="state">{stateOf(hand)}</span> <Amount amount={amount} result={result} />
        </span>
      )}
      {freeBet > 0 && (
        <span class="tag free-bet">
          {t('felt.freeBet')} <Amount amount={freeBet} />
        </span>
      )}
      {result?.bonus && (
        <span class="tag extra">
          {t('felt.bonus', { bonus: bonusName(result.bonus), odds: bonusOdds(result.bonus) })}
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
            seat={number}
            hand={hand}
            label={t(hands.length > 1 ? 'felt.handOfSeveral' : 'felt.hand', {
              seat: number,
              hand: index + 1,
            })}
            active={activeHand === 'all' || hand.id === activeHand}
          />
        ))}
      </div>
      {[...extras].map(([type, stake]) => (
        <span key={type} class={`${toneOf(stake)} extra`}>
          <span class="in-full" data-short={shortStakeName(type)}>
            <span>
              {stakeName(type)}
              {stake.result && stake.result.net > 0 && `: ${lineText(stake.result.outcome)}`}
            </span>
          </span>{' '}
          <Amount {...stake} />
        </span>
      ))}
      <span class="hands-caption" aria-hidden="true">
        {caption}
      </span>
    </div>
  );
}
