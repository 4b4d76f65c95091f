import {
  type BlackjackClient,
  dataOf,
  type operations,
  type OperatorLogEntry,
} from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { isUuid } from '../../history/filter.js';
import { utcTime } from '../../words/numbers.js';
import { useDesk } from '../desk.js';
import type { Fields } from '../forms/fields.js';
import { choicesIn, CurrencyAndBrand, Days, FilterChoice, Filters, FilterText } from '../forms/filters.js';
import { periodIn } from '../forms/period.js';
import { officeLink } from '../links.js';
import { Listing, type Page, type PageQuery } from '../listing.js';
import { EntryLines, idsIn } from './changes.js';
import { type SubjectKind, SubjectLink } from './subject-link.js';
import { lookUp, type Subjects } from './subjects.js';

type LogFilter = NonNullable<operations['listOperatorLog']['parameters']['query']>;

interface Row {
  entry: OperatorLogEntry;
  subjects: Subjects;
}

/** Each action, and what its subject is. */
const SUBJECT_KINDS: Record<OperatorLogEntry['action'], SubjectKind> = {
  transfer: 'player',
  'limits-changed': 'player',
  'reality-check-acknowledged': 'player',
  'restriction-added': 'player',
  'restriction-lifted': 'player',
  'player-created': 'player',
  'player-renamed': 'player',
  'player-erased': 'player',
  'launch-created': 'player',
  'launch-redeemed': 'player',
  'token-created': 'player',
  'token-replaced': 'player',
  'token-ended': 'player',
  'wallet-transaction-resent': 'player',
  'wallet-transaction-settled': 'player',
  'player-unseated': 'game',
  'session-closed': 'game',
  'currency-created': 'currency',
  'table-created': 'table',
  'table-changed': 'table',
  'table-retired': 'table',
  'tournament-created': 'tournament',
  'tournament-entered': 'player',
  'tournament-paid': 'tournament',
  'tournament-finished': 'tournament',
  'tournament-cancelled': 'tournament',
  'tournament-refunded': 'tournament',
  'key-created': 'key',
  'key-revoked': 'key',
  'wallet-created': 'wallet',
  'wallet-changed': 'wallet',
  'wallet-secret-rotated': 'wallet',
  'webhook-created': 'webhook',
  'webhook-secret-rotated': 'webhook',
  'webhook-changed': 'webhook',
  'webhook-disabled': 'webhook',
  'webhook-rewound': 'webhook',
  'webhook-deleted': 'webhook',
  'recovery-started': 'database',
  'database-recovered': 'database',
  'database-moved': 'database',
};

const actionText = (action: string): string => action.replaceAll('-', ' ');

export async function withSubjects(client: BlackjackClient, entries: OperatorLogEntry[]): Promise<Row[]> {
  const subjects = await lookUp(client, entries.flatMap(idsIn));
  return entries.map((entry) => ({ entry, subjects }));
}

function Lines({ lines }: { lines: string[] }): JSX.Element {
  return (
    <ul class="lines small">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

function Change({ entry, subjects }: Row): JSX.Element {
  const lines = new EntryLines(entry, subjects);
  return (
    <div>
      <details>
        <summary>{actionText(entry.action)}</summary>
        <Lines lines={lines.particulars()} />
      </details>
      <Lines lines={lines.changes()} />
    </div>
  );
}

export function logColumns(withSubject: boolean): Record<string, (row: Row) => ComponentChildren> {
  return {
    Time: ({ entry }) => <time>{utcTime(entry.createdAt)}</time>,
    Action: (row) => <Change key={row.entry.id} {...row} />,
    ...(withSubject && { Subject: (row) => <SubjectLink kind={SUBJECT_KINDS[row.entry.action]} {...row} /> }),
    By: ({ entry: { actor } }) =>
      actor && <a href={officeLink('log', { actorId: actor.id })}>{actor.name || 'Erased player'}</a>,
    Reason: ({ entry }) => entry.reason,
  };
}

interface LogListingProps {
  /** It may throw what is wrong with the choices. */
  filter: () => LogFilter;
  withSubject?: boolean;
  limit?: number;
}

export function LogListing({ filter, withSubject = false, limit }: LogListingProps): JSX.Element {
  const { client } = useDesk();
  const load = async (paging: PageQuery): Promise<Page<Row>> => {
    const page = await dataOf(
      client.api.GET('/v1/operator-log', { params: { query: { ...filter(), ...paging } } }),
    );
    return { ...page, data: await withSubjects(client, page.data) };
  };
  return (
    <Listing
      label="Operator log"
      ifEmpty="Nothing is logged."
      limit={limit}
      load={load}
      columns={logColumns(withSubject)}
    />
  );
}

function filterIn(choices: Fields): LogFilter {
  const { action, subjectId, actorId, currency, brand } = choices;
  if (subjectId && !/^[\w-]{1,64}$/.test(subjectId))
    throw new Error(
      'Subject id takes an id, not a name. A player’s page has all that is logged about the player.',
    );
  const actor = actorId && isUuid(actorId) ? { actorId } : { actorName: actorId };
  return {
    action: action as LogFilter['action'],
    subjectId,
    ...actor,
    currency,
    brand,
    ...periodIn(choices),
  };
}

export function OperatorLog({ query }: { query: URLSearchParams }): JSX.Element {
  const choices = choicesIn(query);
  const actions = Object.fromEntries(Object.keys(SUBJECT_KINDS).map((name) => [name, actionText(name)]));
  return (
    <>
      <h1>Operator log</h1>
      <div class="panel">
        <Filters page="log">
          <FilterText label="By (a key’s name, or an id)" name="actorId" isLong choices={choices} />
          <FilterChoice label="Action" name="action" choices={choices} options={{ '': 'Any', ...actions }} />
          <FilterText label="Subject id" name="subjectId" choices={choices} />
          <CurrencyAndBrand choices={choices} />
          <Days choices={choices} />
        </Filters>
        <LogListing filter={() => filterIn(choices)} withSubject />
      </div>
    </>
  );
}
