import './felt.css';
import './fit.css';
import type { Phase, Rules, Turn } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { Chip } from '../cards/chip.js';
import { CardBack, PlayingCard } from '../cards/playing-card.js';
import { t } from '../words/language.js';
import { totalText } from '../words/names.js';
import { dealerFate } from '../words/variants.js';
import { BonusTable, Lettering } from './lettering.js';
import { type Scene, type SceneSeat, stakedOn } from './scene.js';
import { SeatHands } from './seat-hands.js';
import { useFit } from './use-fit.js';

export interface Place {
  seat: number;
  caption: string;
  mine?: boolean;
  /** Takes the place of the circle that shows the seat's stake. */
  spot?: ComponentChildren;
}

interface FeltProps {
  rules: Rules;
  scene: Scene;
  places: Place[];
  turn?: Turn | null;
  phase?: Phase;
  /** Notes to lay beside the dealer's cards. */
  children?: ComponentChildren;
}

function Dealer({ rules, scene: { dealer, holeCardDown } }: Pick<FeltProps, 'rules' | 'scene'>): JSX.Element {
  const fate = dealerFate(rules, dealer);
  return (
    <div class="dealer" role="group" aria-label={t('felt.dealer')}>
      <div class="cards" style={{ '--covered': dealer.length - (holeCardDown ? 0 : 1) }}>
        {dealer.map((card, index) => (
          <PlayingCard key={`${index} ${card}`} card={card} />
        ))}
        {holeCardDown && <CardBack key="hole" />}
      </div>
      <div class="readout">
        {dealer.length > 0 && <span class="total">{totalText(dealer)}</span>}
        {fate && <span class="tag fate">{t('felt.fate', { fate })}</span>}
      </div>
    </div>
  );
}

function StakeCircle({ seat }: { seat?: SceneSeat }): JSX.Element {
  return <div class="circle">{seat && <Chip amount={stakedOn(seat)} />}</div>;
}

export function Felt({ rules, scene, places, turn, phase = 'playing', children }: FeltProps): JSX.Element {
  const activeHand = phase === 'playing' ? turn?.hand : 'all';
  const felt = useFit();
  const middle = (places.length - 1) / 2;
  const allHands = [...scene.seats.values()].flatMap(({ hands }) => hands).length;
  return (
    <div ref={felt} class="felt baize" style={{ '--all-hands': Math.max(1, allHands) }}>
      <div class="felt-head">
        <Dealer rules={rules} scene={scene} />
        {children}
        {rules.variant === 'spanish-21' && <BonusTable />}
      </div>
      {rules.variant !== 'spanish-21' && (
        <div class="shoe" aria-hidden="true">
          <CardBack />
        </div>
      )}
      <Lettering rules={rules} />
      <div class="seats" role="group" aria-label={t('felt.seats')} tabIndex={0}>
        {places.map(({ seat, caption, mine, spot }, index) => {
          const staked = scene.seats.get(seat);
          const dealt = staked?.hands[0].cards.length ? staked : undefined;
          const fromMiddle = (index - middle) / Math.max(middle, 1.5);
          const style = { '--from-middle': fromMiddle, '--hands': dealt?.hands.length ?? 0 };
          return (
            <div key={seat} class={mine ? 'seat mine' : 'seat'} style={style}>
              {dealt && (
                <SeatHands
                  number={seat}
                  seat={dealt}
                  caption={caption}
                  activeHand={turn?.seat === seat ? activeHand : undefined}
                />
              )}
              <div class="place">
                {spot ?? <StakeCircle seat={staked} />}
                <span class="caption">{caption}</span>
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
}
