import type { Skill } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Facts } from '../shell/facts.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { numberText, percent } from '../words/numbers.js';
import { choiceText, situationText } from './mistake-text.js';

export function SkillReport({ skill }: { skill: Skill }): JSX.Element {
  const { rounds, decisions, mistakes, cost, expectedNet, net, commonMistakes } = skill;
  const money = useMoney();
  // A mistake that cost something must not read as free.
  const costText = (amount: number): string =>
    amount > 0 && amount < 1 ? t('skill.lessThan', { amount: money.text(1) }) : money.text(amount);
  // Rounded down, so that only faultless play reads 100%.
  const rightShare = Math.floor(((decisions - mistakes) * 1000) / decisions) / 1000;
  return (
    <div class="columns">
      <section class="panel" aria-labelledby="figures">
        <h2 id="figures">{t('skill.figures')}</h2>
        {decisions > 0 && <p class="headline">{t('skill.rightShare', { share: percent(rightShare, 1) })}</p>}
        <Facts
          facts={[
            [t('skill.rounds'), numberText(rounds)],
            [t('skill.decisions'), numberText(decisions)],
            [t('skill.mistakes'), numberText(mistakes)],
            [t('skill.cost'), costText(cost)],
            [t('skill.expectedNet'), money.signed(expectedNet)],
            [t('skill.net'), money.signed(net)],
          ]}
        />
        <p class="quiet">{t('skill.aboutFigures')}</p>
      </section>
      <section class="panel" aria-labelledby="commonest">
        <h2 id="commonest">{t('skill.commonest')}</h2>
        {mistakes === 0 ? (
          <p>{t('skill.noMistakes')}</p>
        ) : (
          <>
            <ol>
              {commonMistakes.map((mistake, place) => (
                <li key={place}>
                  <strong>{situationText(mistake)}</strong> <span>{choiceText(mistake)}</span>{' '}
                  <span class="quiet">
                    {t('skill.howOften', { count: mistake.count, cost: costText(mistake.cost) })}
                  </span>
                </li>
              ))}
            </ol>
            <a href="#/history?mistake=true">{t('skill.toHistory')}</a>
          </>
        )}
      </section>
    </div>
  );
}
