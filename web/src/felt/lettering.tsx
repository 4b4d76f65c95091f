import type { Rules } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../words/language.js';
import { dealerRule, payoutRule } from '../words/rules.js';
import { bonusTable, feltMotto } from '../words/variants.js';

interface ArcProps {
  name: string;
  path: string;
  /** How much of the path the text may take. */
  room: number;
  text: string;
}

/** What runs past the end of its path is not drawn, so a long text gets smaller letters. */
function Arc({ name, path, room, text }: ArcProps): JSX.Element {
  const letters = useRef<SVGTextPathElement>(null);
  useLayoutEffect(() => {
    const { style } = letters.current!;
    style.fontSize = '';
    const length = letters.current!.getComputedTextLength();
    if (length > room) style.fontSize = `${room / length}em`;
  }, [text]);
  return (
    <>
      <path id={`${name}-arc`} d={path} fill="none" />
      <text class={name}>
        <textPath ref={letters} href={`#${name}-arc`} startOffset="50%">
          {text}
        </textPath>
      </text>
    </>
  );
}

export function Lettering({ rules }: { rules: Rules }): JSX.Element {
  const motto = feltMotto(rules);
  const insurance = rules.insurance ? [t('rules.insurance', { offered: true, evenMoney: false })] : [];
  return (
    <svg class="lettering" viewBox={`0 0 640 ${motto ? 124 : 104}`} aria-hidden="true">
      <path class="band" d="M52 23Q320 102 588 23L596 49Q320 132 44 49Z" />
      <Arc name="payout" path="M40 4Q320 96 600 4" room={440} text={payoutRule(rules)} />
      <Arc
        name="terms"
        path="M20 32Q320 130 620 32"
        room={535}
        text={[dealerRule(rules), ...insurance].join(' · ')}
      />
      <Arc name="motto" path="M0 56Q320 168 640 56" room={600} text={motto} />
    </svg>
  );
}

/** Spanish 21's paytable, which casinos print on the felt. */
export function BonusTable(): JSX.Element {
  return (
    <dl class="bonus-table" aria-hidden="true">
      {bonusTable().map(([hands, odds]) => (
        <div key={hands}>
          <dt>{hands}</dt>
          <dd>{odds}</dd>
        </div>
      ))}
    </dl>
  );
}
