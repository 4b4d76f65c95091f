import './design.css';
import type { SideBetType, Strategy } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SIDE_BET_TYPES } from '../../../../src/core/engine/side-bets.js';
import { variantOf } from '../../../../src/core/engine/variants/index.js';
import { ErrorNotice, WhenLoaded } from '../../shell/notice.js';
import { getTable } from '../../shell/service.js';
import { useLoaded } from '../../shell/use-loaded.js';
import { stakeName } from '../../words/names.js';
import { percent } from '../../words/numbers.js';
import { useDesk } from '../desk.js';
import { presentQuery, replaceQuery } from '../forms/replace-query.js';
import { Panel } from '../listing.js';
import { Draft, type Model, USUAL_TABLE } from './draft.js';
import { ExposurePanel, exposureText } from './exposure-panel.js';
import { OpenTableButton } from './open-table-button.js';
import { RuleFields } from './rule-fields.js';
import { StrategyChart } from './strategy-chart.js';
import { TermFields } from './term-fields.js';
import { useExposure, useStrategy } from './use-analysis.js';

/** Empty where the house wins every bet in the long run. */
function warningOf(strategy: Strategy, offered: SideBetType[]): string {
  const losing = strategy.sideBets.filter(({ type, houseEdge }) => offered.includes(type) && houseEdge < 0);
  const bets = [
    ...(strategy.houseEdge < 0 ? ['the main bet'] : []),
    ...losing.map(({ type }) => stakeName(type)),
  ];
  return bets.length > 0
    ? `The player has the advantage: the house will lose chips on ${bets.join(' and ')}.`
    : '';
}

function Design({ model }: { model: Model }): JSX.Element {
  const [draft, setDraft] = useState(() => new Draft(model, presentQuery()));
  const change = (next: Draft): void => {
    setDraft(next);
    replaceQuery(next.edits);
  };
  const { rules, sideBets, money } = draft;
  const { terms, fault } = draft.read();
  const { value: strategy, error, reload } = useStrategy(rules);
  const exposure = useExposure(terms);
  const warning = strategy && warningOf(strategy, sideBets);
  const verdict = strategy
    ? `The house edge is ${percent(strategy.houseEdge)}. ${warning}`
    : 'The house edge is not known.';
  const sideBetField = (type: SideBetType): JSX.Element => {
    const edge = strategy?.sideBets.find((bet) => bet.type === type)?.houseEdge;
    const offered = sideBets.includes(type);
    const toggled = offered ? sideBets.filter((other) => other !== type) : [...sideBets, type];
    return (
      <label key={type} class="tick">
        <input
          type="checkbox"
          checked={offered}
          disabled={!variantOf(rules).takesSideBets}
          onChange={() => change(draft.with('sideBets', toggled.join(' ')))}
        />
        {stakeName(type)} {edge !== undefined && `(edge ${percent(edge)})`}
      </label>
    );
  };
  return (
    <>
      <div class={`draft-edge ${warning || exposure.value?.beatable ? 'losing' : ''}`}>
        <div role="status">
          {strategy && (
            <>
              House edge <strong>{percent(strategy.houseEdge)}</strong> with best play. {warning}
            </>
          )}
          {strategy === null && 'The house edge and chart need a key with the scope “read”.'}
          {strategy === undefined && !error && 'Working out the house edge…'}
          <ErrorNotice error={error} retry={reload} />
        </div>
        <div aria-live="polite">
          {exposure.value
            ? exposureText(exposure.value, money)
            : fault || exposure.error
              ? 'The exposure is not known.'
              : 'Working out the exposure…'}
        </div>
      </div>
      <div class="design">
        <div class="stack">
          <Panel title="Rules">
            <RuleFields rules={rules} onChange={(next) => change(draft.withRules(next))} />
            <fieldset class="rule-fields">
              <legend>Side bets</legend>
              {SIDE_BET_TYPES.map(sideBetField)}
            </fieldset>
            <p class="quiet">A greyed rule is fixed in this game.</p>
          </Panel>
          <Panel title="Bets and seats">
            <TermFields draft={draft} onChange={change} />
            {terms ? (
              <OpenTableButton draft={draft} terms={terms} verdict={verdict} />
            ) : (
              <ErrorNotice error={fault} />
            )}
          </Panel>
        </div>
        <div class="stack">
          <ExposurePanel loaded={exposure} money={money} />
          {strategy && <StrategyChart chart={strategy.chart} />}
        </div>
      </div>
    </>
  );
}

export function Designer({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const like = query.get('like') ?? '';
  const model = useLoaded<Model>(like, async () => (like ? getTable(client, like) : USUAL_TABLE));
  return (
    <>
      <h1>Design a table</h1>
      {like && model.value && <p class="quiet">It starts as a copy of {model.value.name}.</p>}
      <WhenLoaded loaded={model}>{(value) => <Design model={value} />}</WhenLoaded>
    </>
  );
}
