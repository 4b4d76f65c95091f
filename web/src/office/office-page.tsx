import './office.css';
import { type CurrentKey, dataOf, isProblem, type Scope } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { EntryForm } from '../account/entry-form.js';
import { SignedOutNotice } from '../account/signed-out-notice.js';
import { signInAsStaff, type Visitor } from '../account/visitor.js';
import { ErrorNotice, WhenLoaded } from '../shell/notice.js';
import type { PageProps } from '../shell/page-props.js';
import type { Route } from '../shell/route.js';
import { useLoaded } from '../shell/use-loaded.js';
import { Currencies } from './currencies/currencies.js';
import { useCurrencies } from './currencies/use-currencies.js';
import { Designer } from './design/designer.js';
import { TableExposure } from './design/table-exposure.js';
import { type Desk, DeskContext } from './desk.js';
import { JobDialog } from './jobs/job-dialog.js';
import type { Job } from './jobs/job.js';
import { Unconfirmed } from './jobs/unconfirmed.js';
import { Keys } from './keys.js';
import { OperatorLog } from './log/log.js';
import { FlaggedPlayers } from './oversight/flagged-players.js';
import { Leaderboards } from './oversight/leaderboards.js';
import { PlayerRecord } from './players/player-record.js';
import { Players } from './players/players.js';
import { Revenue } from './revenue/revenue.js';
import { Tables } from './tables.js';
import { TournamentRecord } from './tournaments/tournament-record.js';
import { Tournaments } from './tournaments/tournaments.js';
import { WalletRecord } from './wallets/wallet-record.js';
import { Wallets } from './wallets/wallets.js';
import { Webhooks } from './webhooks.js';

interface Section {
  View: (props: { query: URLSearchParams; visitor: Visitor }) => JSX.Element;
  scope: Scope;
  /** One that does in its place. */
  orScope?: Scope;
  tab?: string;
  /** For a page with no tab: the section whose tab is marked. */
  under?: string;
}

const SECTIONS = new Map<string, Section>([
  ['players', { View: Players, scope: 'read', tab: 'Players' }],
  ['player', { View: PlayerRecord, scope: 'read', under: 'players' }],
  ['tables', { View: Tables, scope: 'tables', tab: 'Tables' }],
  ['design', { View: Designer, scope: 'tables', under: 'tables' }],
  ['exposure', { View: TableExposure, scope: 'tables', under: 'tables' }],
  ['tournaments', { View: Tournaments, scope: 'read', tab: 'Tournaments' }],
  ['tournament', { View: TournamentRecord, scope: 'read', under: 'tournaments' }],
  ['leaderboards', { View: Leaderboards, scope: 'read', tab: 'Leaderboards' }],
  ['flagged', { View: FlaggedPlayers, scope: 'read', tab: 'Flagged' }],
  ['revenue', { View: Revenue, scope: 'read', tab: 'Revenue' }],
  ['currencies', { View: Currencies, scope: 'read', orScope: 'tables', tab: 'Currencies' }],
  ['wallets', { View: Wallets, scope: 'wallets', tab: 'Wallets' }],
  ['wallet', { View: WalletRecord, scope: 'wallets', orScope: 'read', under: 'wallets' }],
  ['keys', { View: Keys, scope: 'keys', tab: 'Keys' }],
  ['webhooks', { View: Webhooks, scope: 'webhooks', tab: 'Webhooks' }],
  ['log', { View: OperatorLog, scope: 'read', tab: 'Log' }],
]);

/** The second half of a double click would land on whatever the first half brought up. */
function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}

interface OfficeProps {
  route: Route;
  visitor: Visitor;
  ownKey: CurrentKey;
}

function Office({ route: { id, query }, visitor, ownKey }: OfficeProps): JSX.Element {
  const [job, start] = useState<Job | null>(null);
  const [revision, setRevision] = useState(0);
  const refresh = (): void => setRevision((count) => count + 1);
  const can: Desk['can'] = (...scopes) => scopes.every((scope) => ownKey.scopes.includes(scope));
  const mayOpen = ({ scope, orScope = scope }: Section): boolean => can(scope) || can(orScope);
  const tabs = [...SECTIONS].filter(([, section]) => section.tab && mayOpen(section));
  const current = SECTIONS.has(id) ? id : (tabs.at(0)?.[0] ?? 'players');
  const section = SECTIONS.get(current)!;
  const { View, scope, under = current } = section;
  const { client } = visitor;
  const known = useCurrencies(client, revision);
  const currencies = known.value ?? [];
  return (
    <DeskContext.Provider value={{ client, ownKey, currencies, can, start, revision, refresh }}>
      <div class="office stack" onClickCapture={dropRepeatedClick}>
        <div class="office-bar">
          <nav aria-label="Office">
            {tabs.map(([name, { tab }]) => (
              <a key={name} href={`#/office/${name}`} aria-current={name === under ? 'page' : undefined}>
                {tab}
              </a>
            ))}
          </nav>
          <button onClick={refresh}>Refresh</button>
        </div>
        <Unconfirmed />
        {mayOpen(section) ? (
          <WhenLoaded loaded={known}>{() => <View query={query} visitor={visitor} />}</WhenLoaded>
        ) : (
          <>
            <h1>Back office</h1>
            <p>This page needs a key with the scope “{scope}”.</p>
          </>
        )}
        <p class="quiet">Your key’s scopes: {ownKey.scopes.join(', ')}. All times are in UTC.</p>
        {job && <JobDialog job={job} onClose={() => start(null)} />}
      </div>
    </DeskContext.Provider>
  );
}

export function OfficePage({ route, visitor, onVisitorChange }: PageProps): JSX.Element {
  const staff = visitor?.player ? null : visitor;
  const ownKey = useLoaded('key', async () => staff && dataOf(staff.client.api.GET('/v1/keys/current')));
  if (staff && !isProblem(ownKey.error, 'unauthorized')) {
    // A new address closes the job that was open, and so forgets any secret in it.
    const address = `${route.id}?${route.query.toString()}`;
    return (
      <WhenLoaded loaded={ownKey}>
        {(key) => key && <Office key={address} route={route} visitor={staff} ownKey={key} />}
      </WhenLoaded>
    );
  }
  return (
    <div class="panel account">
      <h1>Back office</h1>
      {ownKey.error ? <ErrorNotice error={ownKey.error} /> : <SignedOutNotice />}
      <EntryForm
        secret
        label="Staff key"
        button="Sign in"
        enter={signInAsStaff}
        onEntered={onVisitorChange}
      />
      <p class="quiet">The key is kept until you sign out or close this tab.</p>
    </div>
  );
}
