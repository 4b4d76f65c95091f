import './felt.css';
import type { Rules, Turn } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { Chip } from '../cards/chip.js';
import { CardBack, PlayingCard } from '../cards/playing-card.js';
import { totalText } from '../words/names.js';
import { dealerRule, payoutRule } from '../words/rules.js';
import { type Scene, type SceneSeat, stakedOn } from './scene.js';
import { SeatHands } from './seat-hands.js';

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
}

function Dealer({ scene: { dealer, holeCardDown } }: { scene: Scene }): JSX.Element {
  return (
    <div class="dealer" role="group" aria-label="Dealer">
      <div class="cards">
        {dealer.map((card, index) => (
          <PlayingCard key={`${index} ${card}`} card={card} />
        ))}
        {holeCardDown && <CardBack key="hole" />}
      </div>
      {dealer.length > 0 && <span class="total">{totalText(dealer)}</span>}
    </div>
  );
}

function Lettering({ rules }: { rules: Rules }): JSX.Element {
  return (
    <svg class="lettering" viewBox="0 0 640 104" aria-hidden="true">
      <path id="upper-arc" d="M40 4Q320 96 600 4" fill="none" />
      <path id="lower-arc" d="M20 32Q320 130 620 32" fill="none" />
      <path class="band" d="M52 23Q320 102 588 23L596 49Q320 132 44 49Z" />
      <text class="large">
        <textPath href="#upper-arc" startOffset="50%">
          {payoutRule(rules)}
        </textPath>
      </text>
      <text>
        <textPath href="#lower-arc" startOffset="50%">
          {dealerRule(rules) + (rules.insurance ? ' · Insurance pays 2 to 1' : '')}
        </textPath>
      </text>
    </svg>
  );
}

function StakeCircle({ seat }: { seat?: SceneSeat }): JSX.Element {
  return <div class="circle">{seat && <Chip amount={stakedOn(seat)} />}</div>;
}

export function Felt({ rules, scene, places, turn }: FeltProps): JSX.Element {
  const middle = (places.length - 1) / 2;
  const allHands = [...scene.seats.values()].flatMap(({ hands }) => hands).length;
  return (
    <div class="felt baize" style={{ '--all-hands': Math.max(1, allHands) }}>
      <div class="shoe" aria-hidden="true">
        <CardBack />
      </div>
      <Dealer scene={scene} />
      <Lettering rules={rules} />
      <div class="seats">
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
                  activeHand={turn?.seat === seat ? turn.hand : undefined}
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
