import { dataOf, isProblem, type LeaderboardRow, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../../shell/notice.js';
import { listTables } from '../../shell/service.js';
import { useLoaded } from '../../shell/use-loaded.js';
import { Money } from '../../words/money.js';
import { numberText } from '../../words/numbers.js';
import { useDesk, useFresh } from '../desk.js';
import { chipsChosen, chipsOptions, chipsText } from '../forms/chips-choice.js';
import type { Fields } from '../forms/fields.js';
import { choicesIn, Days, FilterChoice, Filters, FilterText } from '../forms/filters.js';
import { periodIn } from '../forms/period.js';
import { inFilterWords } from '../forms/refusals.js';
import { TableChoice } from '../forms/table-choice.js';
import { playerLink } from '../links.js';
import { Panel, Rows } from '../listing.js';

const MEASURES = { net: 'Net', wagered: 'Wagered', rounds: 'Rounds', balance: 'Balance' };
type Measure = keyof typeof MEASURES;

const LENGTHS = { 10: 'Top 10', 50: 'Top 50', 200: 'Top 200' };

const ABOUT_ROUNDS = 'Rounds count by when they settled. Stacked and tournament rounds do not.';
const ABOUT: Record<Measure, string> = {
  net: `Payouts less stakes. ${ABOUT_ROUNDS}`,
  wagered: `All stakes. ${ABOUT_ROUNDS}`,
  rounds: ABOUT_ROUNDS,
  balance: 'What players hold now, however they got it. The days and the table do not apply.',
};

function refusalOf(error: unknown): unknown {
  return isProblem(error) && error.problem.errors?.some(({ pointer }) => pointer === '/by')
    ? new Error(
        'A wallet holds the money of some of these players, so their balances are not known here. Rank by net, or choose another brand or currency.',
      )
    : inFilterWords(error);
}

function Board({ query, tables }: { query: URLSearchParams; tables: Table[] }): JSX.Element {
  const { client, currencies, revision } = useDesk();
  const choices: Fields = { limit: '50', ...choicesIn(query) };
  const { tableId, brand, limit } = choices;
  const by = (Object.keys(MEASURES) as Measure[]).find((name) => name === choices.by) ?? 'net';
  const table = by === 'balance' ? undefined : tables.find(({ id }) => id === tableId);
  const chips = chipsChosen(choices.chips ?? table?.currency);
  const money = new Money({ ...chips, currency: chips.currency === 'NONE' ? null : chips.currency });
  // The service takes only a few at once, so one that is no longer wanted is withdrawn.
  const board = useLoaded(`board ${revision}`, async (signal) => {
    const play = by !== 'balance' && { ...periodIn(choices), tableId };
    const asked = { by, limit: Number(limit), brand, ...chips, ...play };
    return dataOf(client.api.GET('/v1/leaderboard', { params: { query: asked }, signal }));
  });
  const valueText = (value: number): string =>
    by === 'rounds' ? numberText(value) : by === 'net' ? money.signed(value) : money.text(value);
  return (
    <>
      <div class="panel">
        <Filters page="leaderboards" button="Show">
          <FilterChoice label="Rank by" name="by" choices={choices} options={MEASURES} />
          <Days choices={choices} />
          <TableChoice tables={tables} choices={choices} />
          <FilterChoice
            label="Chips"
            name="chips"
            choices={choices}
            options={{ '': 'As the table', ...chipsOptions(currencies) }}
          />
          <FilterText label="Brand" name="brand" choices={choices} />
          <FilterChoice label="Length" name="limit" choices={choices} options={LENGTHS} />
        </Filters>
      </div>
      <Panel title={`${chipsText({ ...chips, currency: money.currency })}, by ${by}`}>
        <p class="quiet">{ABOUT[by]}</p>
        <WhenLoaded loaded={{ ...board, error: refusalOf(board.error) }}>
          {({ data }) =>
            data.length === 0 ? (
              <p>Nobody has a rank with these choices.</p>
            ) : (
              <Rows<LeaderboardRow>
                label="Leaderboard"
                rows={data}
                columns={{
                  Rank: ({ rank }) => numberText(rank),
                  Player: ({ playerId, name }) => <a href={playerLink(playerId)}>{name}</a>,
                  'External id': ({ externalId }) => externalId,
                  [MEASURES[by]]: ({ value }) => valueText(value),
                }}
              />
            )
          }
        </WhenLoaded>
      </Panel>
    </>
  );
}

export function Leaderboards({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const tables = useFresh('tables', () => listTables(client));
  return (
    <>
      <h1>Leaderboards</h1>
      <WhenLoaded loaded={tables}>{(all) => <Board query={query} tables={all} />}</WhenLoaded>
    </>
  );
}
