import { type Exposure, type ExposureMethod, isProblem } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { ErrorNotice } from '../../shell/notice.js';
import type { Loaded } from '../../shell/use-loaded.js';
import type { Money } from '../../words/money.js';
import { Panel } from '../listing.js';
import { roughly, strategyText } from './beatable.js';
import { inTermWords } from './term-faults.js';

const METHOD_NAMES: Record<ExposureMethod['method'], string> = {
  rules: 'The rules themselves',
  'bet-sizing': 'Betting with the count',
  'other-seats': 'The other seats’ cards',
  'side-bet': 'Counting for a side bet',
};

export function exposureText({ beatable, winPerRound }: Exposure, money: Money): string {
  return beatable
    ? `It can be beaten: a program could win ${roughly(winPerRound, money)} a round.`
    : 'No method that we try beats it.';
}

function Findings({ exposure, money }: { exposure: Exposure; money: Money }): JSX.Element {
  const { beatable, methods } = exposure;
  return (
    <>
      <p>
        <strong class={beatable ? 'bad' : 'good'}>{exposureText(exposure, money)}</strong>
      </p>
      {beatable && (
        <ul class="methods">
          {methods.map((way) => (
            <li key={way.method}>
              <strong>{METHOD_NAMES[way.method]}</strong>: {roughly(way.winPerRound, money)} a round
              {way.standardError > 0 && `, give or take ${roughly(way.standardError, money)}`}.
              <br />
              <span class="quiet">By {strategyText(way)}.</span>
            </li>
          ))}
        </ul>
      )}
      <p class="quiet">
        This is a lower bound: another program may win more. It is for each round that the program watches,
        within the table’s limits.
      </p>
    </>
  );
}

export function ExposurePanel({
  loaded,
  money,
}: {
  loaded: Loaded<Exposure | null>;
  money: Money;
}): JSX.Element {
  const { value, error, reload } = loaded;
  // `useLoaded` keeps asking.
  const isBusy = isProblem(error, 'unavailable');
  return (
    <Panel title="Exposure">
      {value && <Findings exposure={value} money={money} />}
      {value === null && <p class="quiet">It is worked out once the limits are in order.</p>}
      {value === undefined && !error && <p class="quiet">Working it out, which can take some seconds…</p>}
      {isBusy ? (
        <p class="quiet">The service is busy. The figure follows as soon as it has room.</p>
      ) : (
        <ErrorNotice
          error={inTermWords(error, money)}
          retry={isProblem(error, 'invalid-request') ? undefined : reload}
        />
      )}
    </Panel>
  );
}
