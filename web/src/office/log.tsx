import { dataOf, type operations, type OperatorLogEntry } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { filterFrom } from '../history/filter.js';
import { withFields } from '../shell/form.js';
import { goTo } from '../shell/route.js';
import { numberText, utcTime } from '../words/numbers.js';
import { useDesk } from './desk.js';
import { Listing } from './listing.js';

type LogFilter = NonNullable<operations['listOperatorLog']['parameters']['query']>;

/** Each action, and whether its subject is a player. */
const ABOUT_PLAYER: Record<OperatorLogEntry['action'], boolean> = {
  transfer: true,
  'limits-changed': true,
  'reality-check-acknowledged': true,
  'restriction-added': true,
  'restriction-lifted': true,
  'player-created': true,
  'player-renamed': true,
  'player-erased': true,
  'launch-created': true,
  'launch-redeemed': true,
  'token-created': true,
  'token-replaced': true,
  'token-ended': true,
  'wallet-transaction-resent': true,
  'wallet-transaction-settled': true,
  'player-unseated': false,
  'session-closed': false,
  'currency-created': false,
  'table-created': false,
  'table-changed': false,
  'table-retired': false,
  'tournament-created': false,
  'tournament-entered': true,
  'tournament-paid': false,
  'tournament-finished': false,
  'tournament-cancelled': false,
  'tournament-refunded': false,
  'key-created': false,
  'key-revoked': false,
  'wallet-created': false,
  'wallet-changed': false,
  'wallet-secret-rotated': false,
  'webhook-created': false,
  'webhook-secret-rotated': false,
  'webhook-changed': false,
  'webhook-disabled': false,
  'webhook-rewound': false,
  'webhook-deleted': false,
  'recovery-started': false,
  'database-recovered': false,
  'database-moved': false,
};

const actionText = (action: string): string => action.replaceAll('-', ' ');
const logLink = (filter: Record<string, string>): string =>
  `#/office/log?${new URLSearchParams(filter).toString()}`;

function valueText(value: unknown): string {
  if (typeof value === 'number') return numberText(value);
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(valueText).join(typeof value[0] === 'object' ? '; ' : ', ');
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const given = Object.entries(value).filter(([, inner]) => inner !== null);
  const texts = given.map(([name, inner]) =>
    typeof inner === 'object' ? `${name} (${valueText(inner)})` : `${name} ${valueText(inner)}`,
  );
  return texts.join(', ') || 'none';
}

function Change({ entry }: { entry: OperatorLogEntry }): JSX.Element {
  const { action, details, before, after, requestId } = entry;
  const parts = Object.entries({ Asked: details, Before: before, After: after, Request: requestId });
  return (
    <details>
      <summary>{actionText(action)}</summary>
      {parts.map(
        ([name, value]) =>
          value && (
            <p key={name}>
              <span class="quiet">{name}:</span> {valueText(value)}
            </p>
          ),
      )}
    </details>
  );
}

function Subject({ entry: { action, subjectId } }: { entry: OperatorLogEntry }): JSX.Element {
  return (
    <a href={ABOUT_PLAYER[action] ? `#/office/player?id=${subjectId}` : logLink({ subjectId })}>
      <code>{subjectId}</code>
    </a>
  );
}

export function logColumns(
  withSubject: boolean,
): Record<string, (entry: OperatorLogEntry) => ComponentChildren> {
  return {
    Time: ({ createdAt }) => <time>{utcTime(createdAt)}</time>,
    Action: (entry) => <Change key={entry.id} entry={entry} />,
    ...(withSubject && { Subject: (entry) => <Subject entry={entry} /> }),
    By: ({ actor }) => actor && <a href={logLink({ actorId: actor.id })}>{actor.name || 'Erased player'}</a>,
    Reason: ({ reason }) => reason,
  };
}

export function LogListing({ filter, limit }: { filter: LogFilter; limit?: number }): JSX.Element {
  const { api } = useDesk().client;
  return (
    <Listing
      label="Operator log"
      ifEmpty="Nothing is logged."
      limit={limit}
      load={(paging) => dataOf(api.GET('/v1/operator-log', { params: { query: { ...filter, ...paging } } }))}
      columns={logColumns(!filter.subjectId)}
    />
  );
}

export function OperatorLog({ query }: { query: URLSearchParams }): JSX.Element {
  const given = (name: string): string | undefined => query.get(name) || undefined;
  const action = given('action') as LogFilter['action'];
  const { from, to } = filterFrom(query);
  const filter = { action, subjectId: given('subjectId'), actorId: given('actorId'), from, to };
  const field = (label: string, name: string, isDate = false): JSX.Element => {
    const input = { name, defaultValue: given(name) };
    return (
      <label>
        {label}
        {isDate ? <input type="date" {...input} /> : <input type="text" {...input} />}
      </label>
    );
  };
  return (
    <>
      <h1>Operator log</h1>
      <div class="panel">
        <form class="filters" aria-label="Filters" onSubmit={withFields((fields) => goTo(logLink(fields)))}>
          <label>
            Action
            <select name="action">
              <option value="">Any</option>
              {Object.keys(ABOUT_PLAYER).map((name) => (
                <option key={name} value={name} selected={name === action || undefined}>
                  {actionText(name)}
                </option>
              ))}
            </select>
          </label>
          {field('Subject id', 'subjectId')}
          {field('Actor id', 'actorId')}
          {field('First day', 'from', true)}
          {field('Last day', 'through', true)}
          <button class="primary">Filter</button>
        </form>
        <LogListing filter={filter} />
      </div>
    </>
  );
}
