import type { PlayerAdvantage } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { historyLink } from '../../history/filter.js';
import { Money } from '../../words/money.js';
import { numberText, signedPercent } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { playerLink } from '../links.js';
import { Panel } from '../listing.js';
import { BetsChart, BetsTable } from './bets-chart.js';

export const nameIn = ({ name }: PlayerAdvantage): string => name || 'Erased player';

const fixed = (value: number, digits: number): string =>
  numberText(value, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  });

export const correlationText = ({ betCorrelation, betScore }: PlayerAdvantage): string =>
  `${fixed(betCorrelation, 2)} (score ${fixed(betScore, 1)})`;

export const gainText = ({ shoeGain, shoeScore }: PlayerAdvantage): string =>
  `${signedPercent(shoeGain)} (score ${fixed(shoeScore, 1)})`;

export function PlayerBets({ row, query }: { row: PlayerAdvantage; query: URLSearchParams }): JSX.Element {
  const { playerId, flagged, rounds, byTrueCount } = row;
  const bets = { bands: byTrueCount, money: new Money(row) };
  const play = [...query].filter(([name]) => ['from', 'through', 'tableId'].includes(name));
  return (
    <Panel title={`Bets of ${nameIn(row)}`}>
      <p>
        <strong class={flagged ? 'bad' : undefined}>{flagged ? 'Flagged' : 'Not flagged'}</strong> after{' '}
        {countOf(rounds, 'round')}. Correlation {correlationText(row)}, shoe gain {gainText(row)}.
      </p>
      <p class="row">
        <a href={playerLink(playerId)}>The player’s record</a>
        <a href={historyLink({ playerId, ...Object.fromEntries(play) })}>The player’s rounds</a>
      </p>
      <div class="bets">
        <BetsChart {...bets} />
        <BetsTable {...bets} />
      </div>
    </Panel>
  );
}
