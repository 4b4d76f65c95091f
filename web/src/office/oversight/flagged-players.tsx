import './oversight.css';
import { type AdvantageReport, dataOf, type PlayerAdvantage } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  LEAST_CORRELATION,
  LEAST_SCORE,
  LEAST_SHOE_GAIN,
} from '../../../../src/core/analysis/counting/advantage.js';
import { DAY_MS } from '../../../../src/core/books/durations.js';
import { WhenLoaded } from '../../shell/notice.js';
import { listTables, serviceTime } from '../../shell/service.js';
import { useLoaded } from '../../shell/use-loaded.js';
import { Money } from '../../words/money.js';
import { numberText, percent } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { useDesk, useFresh } from '../desk.js';
import { ALL, chipsChosen, chipsOptions, chipsText } from '../forms/chips-choice.js';
import { choicesIn, Days, FilterChoice, Filters, FilterText } from '../forms/filters.js';
import { dayAt, periodIn } from '../forms/period.js';
import { inFilterWords } from '../forms/refusals.js';
import { presentQuery, replaceQuery } from '../forms/replace-query.js';
import { TableChoice } from '../forms/table-choice.js';
import { playerLink } from '../links.js';
import { Panel, Rows } from '../listing.js';
import { correlationText, gainText, nameIn, PlayerBets } from './player-bets.js';

/** A report reads every round of its period, so the page does not open on all of them. */
const FIRST_PERIOD_MS = 30 * DAY_MS;
const FIRST_ROWS = 10;

function Report({ report, query }: { report: AdvantageReport; query: URLSearchParams }): JSX.Element {
  const { data, players, damagedRounds } = report;
  const [chosenId, setChosenId] = useState(presentQuery().get('player'));
  const [choices, setChoices] = useState(0);
  const [length, setLength] = useState(FIRST_ROWS);
  const bets = useRef<HTMLDivElement>(null);
  const chosen = data.find(({ playerId, flagged }) => (chosenId ? playerId === chosenId : flagged));
  const choose = (player: string): void => {
    setChosenId(player);
    setChoices(choices + 1);
    replaceQuery(new URLSearchParams({ ...Object.fromEntries(query), player }));
  };
  useLayoutEffect(() => {
    if (choices === 0) return;
    bets.current?.focus({ preventScroll: true });
    bets.current?.scrollIntoView();
  }, [choices]);
  const flagged = data.filter((row) => row.flagged).length;
  return (
    <>
      <Panel title="Players">
        <p>
          {players === 0
            ? 'With these choices, nobody played a shoe that is dealt past one round. No other can be counted.'
            : `${numberText(flagged)} of ${countOf(players, 'player')} flagged.`}{' '}
          {players > data.length && `The ${numberText(data.length)} likeliest are listed.`}
        </p>
        {damagedRounds > 0 && <p class="notice">Left out as damaged: {countOf(damagedRounds, 'round')}.</p>}
        {data.length > 0 && (
          <Rows<PlayerAdvantage>
            label="Players"
            rows={data.slice(0, length)}
            columns={{
              Player: (row) => <a href={playerLink(row.playerId)}>{nameIn(row)}</a>,
              Flag: (row) => (row.flagged ? <strong class="bad">Flagged</strong> : 'None'),
              Chips: chipsText,
              Rounds: ({ rounds }) => numberText(rounds),
              Correlation: correlationText,
              'Shoe gain': gainText,
              Expected: (row) => new Money(row).signed(row.expectedNet),
              Actions: (row) => (
                <button aria-label={`Show bets: ${nameIn(row)}`} onClick={() => choose(row.playerId)}>
                  Show bets
                </button>
              ),
            }}
          />
        )}
        {length < data.length && <button onClick={() => setLength(length * 3)}>More players</button>}
      </Panel>
      {chosen && (
        <div ref={bets} tabIndex={-1}>
          <PlayerBets row={chosen} query={query} />
        </div>
      )}
    </>
  );
}

export function FlaggedPlayers(props: { query: URLSearchParams }): JSX.Element {
  const { client, currencies, revision } = useDesk();
  const from = dayAt(serviceTime() - FIRST_PERIOD_MS);
  const query = props.query.size > 0 ? props.query : new URLSearchParams({ from });
  const choices = choicesIn(query);
  const { tableId, brand, chips } = choices;
  const tables = useFresh('tables', () => listTables(client));
  // The service takes only a few at once, so one that is no longer wanted is withdrawn.
  const report = useLoaded(`report ${revision}`, async (signal) => {
    const asked = { ...periodIn(choices), tableId, brand, ...chipsChosen(chips) };
    return dataOf(client.api.GET('/v1/reports/advantage', { params: { query: asked }, signal }));
  });
  return (
    <>
      <h1>Flagged players</h1>
      <div class="panel">
        <p>
          A player is flagged whose bets follow the shoe’s worth (a correlation of {LEAST_CORRELATION} or
          more), or who plays only good shoes (a gain of {percent(LEAST_SHOE_GAIN)} or more), with a score of{' '}
          {LEAST_SCORE} standard deviations beyond chance. Winning plays no part.{' '}
          <strong>A flag restricts nobody.</strong>
        </p>
        <WhenLoaded loaded={tables}>
          {(all) => (
            <Filters page="flagged" button="Show">
              <Days choices={choices} />
              <TableChoice tables={all} choices={choices} />
              <FilterChoice
                label="Chips"
                name="chips"
                choices={choices}
                options={{ [ALL]: 'All chips', ...chipsOptions(currencies) }}
              />
              <FilterText label="Brand" name="brand" choices={choices} />
            </Filters>
          )}
        </WhenLoaded>
      </div>
      <WhenLoaded loaded={{ ...report, error: inFilterWords(report.error) }}>
        {(value) => <Report report={value} query={query} />}
      </WhenLoaded>
    </>
  );
}
