import { type CreateTable, type SideBetType, type Strategy, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { completeRules } from '../../../src/core/engine/rules.js';
import { SIDE_BET_TYPES } from '../../../src/core/engine/side-bets.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { ErrorNotice, WhenLoaded } from '../shell/notice.js';
import { getTable } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { stakeName } from '../words/names.js';
import { chips, percent } from '../words/numbers.js';
import { beatableText } from './beatable.js';
import { useDesk } from './desk.js';
import { Choice, Field, type Fields, numbersIn } from './fields.js';
import { JobButton } from './job-button.js';
import { Panel } from './listing.js';
import { RuleFields } from './rule-fields.js';
import { StrategyChart } from './strategy-chart.js';
import { useStrategy } from './use-strategy.js';
import { write } from './write.js';

const USUAL_TERMS = {
  minBet: 100,
  maxBet: 50_000,
  betStep: 10,
  maxSideBet: 5000,
  seats: 7,
  betSeconds: 10,
  turnSeconds: 20,
};
const TERM_NAMES = Object.keys(USUAL_TERMS) as (keyof typeof USUAL_TERMS)[];

const LIVE_CHOICES = {
  '': 'Yes, unless it can be beaten',
  false: 'No, play chips only',
  true: 'Yes, even if it can be beaten',
};

type Draft = Pick<Table, 'rules' | 'sideBets'> & typeof USUAL_TERMS;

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

interface CreateButtonProps {
  draft: Draft;
  verdict: string;
}

function CreateButton({ draft, verdict }: CreateButtonProps): JSX.Element {
  const { client } = useDesk();
  const { rules, sideBets } = draft;
  const tableIn = (fields: Fields): CreateTable => {
    const { id = '', name, advice, reason } = fields;
    const live = fields.live === undefined ? undefined : fields.live === 'true';
    return { id, name, rules, sideBets, ...numbersIn(fields, TERM_NAMES), advice: !!advice, live, reason };
  };
  return (
    <JobButton
      verb="Open the table"
      fields={
        <>
          <Field name="id" />
          <Field name="name" ifEmpty="empty for the id" />
          <div class="rule-fields">
            {TERM_NAMES.filter((name) => name !== 'maxSideBet' || sideBets.length > 0).map((name) => (
              <Field key={name} name={name} kind="number" value={chips(draft[name])} />
            ))}
          </div>
          <Choice name="live" options={LIVE_CHOICES} />
          <label class="tick">
            <input type="checkbox" name="advice" defaultChecked={rules.penetrationPercent === 0} />
            Give hints, which count cards if the shoe outlasts a round
          </label>
        </>
      }
      confirm={async (fields) => {
        const table = tableIn(fields);
        const { id, live } = table;
        const risk = live ? await beatableText(client, table) : '';
        const to = live
          ? 'to live players, even if it can be beaten'
          : live === false
            ? 'for play chips only'
            : 'to players';
        return `${verdict} ${risk} Open ${id} ${to}? Its rules and bets can never be changed.`;
      }}
      request={(fields) => write('post', '/v1/tables', { body: tableIn(fields) })}
    />
  );
}

function Design({ first }: { first: Draft }): JSX.Element {
  const [rules, setRules] = useState(first.rules);
  const [wanted, setWanted] = useState(first.sideBets);
  const { value: strategy, error, reload } = useStrategy(rules);
  const { takesSideBets } = variantOf(rules);
  const sideBets = takesSideBets ? wanted : [];
  const warning = strategy && warningOf(strategy, sideBets);
  const verdict = strategy
    ? `The house edge is ${percent(strategy.houseEdge)}. ${warning}`
    : 'The house edge is not known.';
  const sideBetField = (type: SideBetType): JSX.Element => {
    const edge = strategy?.sideBets.find((bet) => bet.type === type)?.houseEdge;
    const offered = sideBets.includes(type);
    const toggle = (): void =>
      setWanted(offered ? wanted.filter((other) => other !== type) : [...wanted, type]);
    return (
      <label key={type} class="tick">
        <input type="checkbox" checked={offered} disabled={!takesSideBets} onChange={toggle} />
        {stakeName(type)} {edge !== undefined && `(edge ${percent(edge)})`}
      </label>
    );
  };
  return (
    <>
      <div class={`draft-edge ${warning ? 'losing' : ''}`} role="status">
        {strategy && (
          <>
            House edge <strong>{percent(strategy.houseEdge)}</strong> with best play. {warning}
          </>
        )}
        {strategy === null && 'The house edge and chart need a key with the scope “read”.'}
        {strategy === undefined && !error && 'Working out the house edge…'}
        <ErrorNotice error={error} retry={reload} />
      </div>
      <div class="design">
        <Panel title="Rules">
          <RuleFields rules={rules} onChange={setRules} />
          <fieldset class="rule-fields">
            <legend>Side bets</legend>
            {SIDE_BET_TYPES.map(sideBetField)}
          </fieldset>
          <p class="quiet">A greyed rule is fixed in this game.</p>
          <CreateButton draft={{ ...first, rules, sideBets }} verdict={verdict} />
        </Panel>
        {strategy && <StrategyChart chart={strategy.chart} />}
      </div>
    </>
  );
}

export function Designer({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const like = query.get('like') ?? '';
  const first = useLoaded<Draft>(like, async () =>
    like ? getTable(client, like) : { ...USUAL_TERMS, rules: completeRules(), sideBets: [] },
  );
  return (
    <>
      <h1>Design a table</h1>
      <WhenLoaded loaded={first}>{(draft) => <Design first={draft} />}</WhenLoaded>
    </>
  );
}
