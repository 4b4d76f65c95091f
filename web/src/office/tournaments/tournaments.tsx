import { dataOf, type Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { ErrorNotice } from '../../shell/notice.js';
import { listTables } from '../../shell/service.js';
import { stageOf } from '../../tournaments/stage.js';
import { Money } from '../../words/money.js';
import { numberText, utcTime } from '../../words/numbers.js';
import { useDesk, useFresh } from '../desk.js';
import { chipsText } from '../forms/chips-choice.js';
import { choicesIn, CurrencyAndBrand, FilterChoice, Filters } from '../forms/filters.js';
import { Listing } from '../listing.js';
import { CreateTournament } from './create-tournament.js';
import { STAGE_NAMES } from './stage-names.js';

const STATUSES = ['scheduled', 'running', 'finished', 'cancelled'] as const;

export function Tournaments({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const tables = useFresh('tables', () => listTables(client));
  const choices = choicesIn(query);
  const { currency, brand } = choices;
  const status = STATUSES.find((each) => each === choices.status);
  return (
    <>
      <div class="row spread">
        <h1>Tournaments</h1>
        {tables.value && <CreateTournament tables={tables.value} />}
      </div>
      <ErrorNotice error={tables.error} retry={tables.reload} />
      <div class="panel">
        <Filters page="tournaments">
          <FilterChoice
            label="State"
            name="status"
            choices={choices}
            options={{ '': 'Any', ...Object.fromEntries(STATUSES.map((each) => [each, STAGE_NAMES[each]])) }}
          />
          <CurrencyAndBrand choices={choices} />
        </Filters>
        <Listing<Tournament>
          label="Tournaments"
          ifEmpty={query.size > 0 ? 'No tournament matches.' : 'There are no tournaments.'}
          load={(page) =>
            dataOf(
              client.api.GET('/v1/tournaments', { params: { query: { ...page, status, currency, brand } } }),
            )
          }
          columns={{
            Name: ({ id, name }) => <a href={`#/office/tournament?id=${id}`}>{name}</a>,
            State: (tournament) => STAGE_NAMES[stageOf(tournament)],
            Table: ({ tableId }) => tables.value?.find(({ id }) => id === tableId)?.name,
            Ends: ({ endsAt }) => <time>{utcTime(endsAt)}</time>,
            Chips: chipsText,
            Brand: ({ brand }) => brand ?? 'Every brand',
            Fee: (tournament) => new Money(tournament).text(tournament.entryFee),
            Entrants: ({ entrants }) => numberText(entrants),
            Pool: (tournament) =>
              tournament.status === 'cancelled' ? 'Refunded' : new Money(tournament).text(tournament.pool),
          }}
        />
      </div>
    </>
  );
}
