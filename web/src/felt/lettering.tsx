import type { Rules } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { t } from '../words/language.js';
import { dealerRule, payoutRule } from '../words/rules.js';
import { bonusTable, feltMotto } from '../words/variants.js';

export function Lettering({ rules }: { rules: Rules }): JSX.Element {
  const motto = feltMotto(rules);
  return (
    <svg class="lettering" viewBox={`0 0 640 ${motto ? 124 : 104}`} aria-hidden="true">
      <path id="upper-arc" d="M40 4Q320 96 600 4" fill="none" />
      <path id="lower-arc" d="M20 32Q320 130 620 32" fill="none" />
      <path id="motto-arc" d="M0 56Q320 168 640 56" fill="none" />
      <path class="band" d="M52 23Q320 102 588 23L596 49Q320 132 44 49Z" />
      <text class="large">
        <textPath href="#upper-arc" startOffset="50%">
          {payoutRule(rules)}
        </textPath>
      </text>
      <text>
        <textPath href="#lower-arc" startOffset="50%">
          {dealerRule(rules) +
            (rules.insurance ? ` · ${t('rules.insurance', { offered: true, evenMoney: false })}` : '')}
        </textPath>
      </text>
      <text class="motto">
        <textPath href="#motto-arc" startOffset="50%">
          {motto}
        </textPath>
      </text>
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
