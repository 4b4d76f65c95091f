import type { JSX } from 'preact';
import { locale, t } from '../words/language.js';
import { Explained } from './explained.js';
import type { Check, Findings } from './verify-here.js';

const MARKS = {
  true: { sign: '✓', tone: 'good', label: 'verify.holds' },
  false: { sign: '✗', tone: 'bad', label: 'verify.fails' },
  null: { sign: '?', tone: 'unsure', label: 'verify.unchecked' },
} as const;

const titleOf = ({ name }: Check): string => t(`verify.name-${name}`);

function CheckLine(check: Check): JSX.Element {
  const { sign, tone, label } = MARKS[`${check.ok}`];
  return (
    <li>
      <span class={tone} role="img" aria-label={t(label)}>
        {sign}
      </span>
      <span>
        <strong>{titleOf(check)}</strong> <Explained {...check} />
      </span>
    </li>
  );
}

export function RoundVerdict({ status, clientSeeded, hasOthersLedgers, checks }: Findings): JSX.Element {
  const leftOut = checks.filter(({ ok }) => ok === null).map(titleOf);
  const isPartial = status !== 'failed' && leftOut.length > 0;
  return (
    <>
      <p class={`verdict ${MARKS[isPartial ? 'null' : (`${status !== 'failed'}` as const)].tone}`}>
        {t(`verify.verdict-${isPartial && status === 'verified' ? 'partial' : status}`)}
        {isPartial && ` ${t('verify.leftOut', { checks: new Intl.ListFormat(locale()).format(leftOut) })}`}
      </p>
      <ul class="checks">
        {checks.map((check) => (
          <CheckLine key={check.name} {...check} />
        ))}
      </ul>
      {hasOthersLedgers && <p class="quiet">{t('verify.othersLedgers')}</p>}
      {!clientSeeded && <p>{t('verify.unseeded')}</p>}
    </>
  );
}
