import type { Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { dividePool } from '../../../src/core/books/prizes.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { numberText } from '../words/numbers.js';

const FIRST_SHOWN = 10;

export function Prizes({ tournament }: { tournament: Tournament }): JSX.Element {
  const { pool, prizePercents, entrants, status } = tournament;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? prizePercents : prizePercents.slice(0, FIRST_SHOWN);
  const untied = prizePercents.slice(0, entrants).map(() => 1);
  const prizeAt = dividePool(pool, prizePercents, untied);
  // What was really paid is in the standings.
  const isForecast = status !== 'finished' && entrants > 0;
  const money = new Money(tournament);
  return (
    <section class="panel" aria-labelledby="prizes">
      <h2 id="prizes">{t('tournament.prizes')}</h2>
      <table>
        <thead>
          <tr>
            <th>{t('tournament.place')}</th>
            <th>{t('tournament.share')}</th>
            {isForecast && <th>{t('tournament.prizeNow')}</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map((share, place) => (
            <tr key={place}>
              <td>{numberText(place + 1)}</td>
              <td>{numberText(share / 100, { style: 'percent', maximumFractionDigits: 2 })}</td>
              {isForecast && <td>{place < entrants ? money.text(prizeAt(place)) : '–'}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < prizePercents.length && (
        <button onClick={() => setShowsAll(true)}>
          {t('tournament.allPlaces', { places: prizePercents.length })}
        </button>
      )}
      <p class="quiet">{t('tournament.sharing')}</p>
    </section>
  );
}
