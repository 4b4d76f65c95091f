import type { Rules } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { runningCountOf, type SystemName, SYSTEMS } from '../../../src/core/analysis/counting/systems.js';
import { CARD_VALUES, freshCounts } from '../../../src/core/analysis/unseen.js';
import { t } from '../words/language.js';
import { countText } from './count-text.js';

/** They are the same in every language. */
export const SYSTEM_TITLES: Record<SystemName, string> = {
  'hi-lo': 'Hi-Lo',
  zen: 'Zen',
  'omega-2': 'Omega II',
  'hi-opt-2': 'Hi-Opt II',
  halves: 'Halves',
  ko: 'KO',
};

/** As the cards' faces have them. */
const facesOf = (value: number): string => ({ 1: 'A', 10: '10 J Q K' })[value] ?? `${value}`;

/** What a system adds for each card, and where its count starts. */
export function SystemCard({ system, rules }: { system: SystemName; rules: Rules }): JSX.Element {
  const tags: readonly number[] = SYSTEMS[system];
  return (
    <>
      <dl class="system-tags">
        {[...new Set(tags)]
          .sort((a, b) => b - a)
          .map((tag) => (
            <div key={tag}>
              <dt>{countText(tag)}</dt>
              <dd>
                {CARD_VALUES.filter((_, index) => tags[index] === tag)
                  .map(facesOf)
                  .join(' ')}
              </dd>
            </div>
          ))}
      </dl>
      <p>{t('trainer.howToCount', { start: countText(runningCountOf(freshCounts(rules), tags)) })}</p>
      <p>{t('trainer.howToDivide')}</p>
    </>
  );
}
