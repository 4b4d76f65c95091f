import './history.css';
import type { Player, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { chipsOf } from '../../../src/core/books/chips.js';
import { serves } from '../../../src/core/play/visibility.js';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { goTo } from '../shell/route.js';
import { connect, listTables } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { FileCheck } from './file-check.js';
import { type Filter, filterFrom, historyLink, isUuid, refusalInWords, whyUnusable } from './filter.js';
import { FilterForm } from './filter-form.js';
import { forgetPlace, keptPlace, type Listed } from './list-place.js';
import { findPlayers, PlayerChoice } from './players.js';
import { Reports } from './reports.js';
import { listRounds, RoundList } from './round-list.js';

interface HistoryProps {
  visitor: Visitor;
  query: URLSearchParams;
}

/** The rounds, unless the search does not name one player. */
type Found = { filter: Filter; listed: Listed } | { matches: Player[] };

async function search({ visitor, query }: HistoryProps, signal: AbortSignal): Promise<Found> {
  const filter = filterFrom(query);
  const fault = whyUnusable(filter);
  if (fault) throw new Error(fault);
  const typed = !visitor.player && query.get('player');
  if (typed) {
    const matches = await findPlayers(visitor.client, typed, signal);
    if (matches.length !== 1) return { matches };
    filter.playerId = matches[0].id;
  }
  const listed = keptPlace(visitor) ?? (await listRounds(visitor, filter, { signal }).catch(refusalInWords));
  return { filter, listed };
}

function History({ visitor, query: address, tables }: HistoryProps & { tables: Table[] }): JSX.Element {
  const { player } = visitor;
  // The choice of books outlasts any filter, and is no reason to search again.
  const { books, ...fields } = Object.fromEntries(address) as { books?: string };
  const query = new URLSearchParams(fields);
  const linkTo = (filters: Record<string, string>): string =>
    historyLink({ ...filters, ...(books && { books }) });
  const [refreshes, setRefreshes] = useState(0);
  const found = useLoaded(`${refreshes} ${query.toString()}`, (signal) => search({ visitor, query }, signal));
  const filterBy = (sent: Record<string, string>): void => {
    if (isUuid(sent.round ?? '')) return goTo(`#/history/${sent.round}`);
    if (new URLSearchParams(sent).toString() !== query.toString()) return goTo(linkTo(sent));
    forgetPlace();
    setRefreshes(refreshes + 1);
  };
  const isOffered = (table: Table): boolean =>
    !player ||
    table.id === query.get('tableId') ||
    serves(table, { chips: chipsOf(player), brand: player.brand });
  return (
    <>
      <section class="panel" aria-label={t('history.roundList')}>
        <FilterForm
          key={query.toString()}
          query={query}
          tables={tables.filter(isOffered)}
          isStaff={!player}
          unfilteredLink={linkTo({})}
          onFilter={filterBy}
        />
        <WhenLoaded loaded={found}>
          {(value) =>
            'matches' in value ? (
              <PlayerChoice matches={value.matches} query={address} />
            ) : (
              <RoundList visitor={visitor} filter={value.filter} tables={tables} first={value.listed} />
            )
          }
        </WhenLoaded>
      </section>
      {found.value && 'listed' in found.value && (
        <Reports
          visitor={visitor}
          filter={found.value.filter}
          tables={tables}
          listed={found.value.listed}
          books={books}
          onBooks={(chips) => goTo(historyLink({ ...fields, books: chips }))}
        />
      )}
      <FileCheck visitor={visitor} />
    </>
  );
}

export function HistoryPage(props: HistoryProps): JSX.Element {
  const { client, player } = props.visitor;
  // A player's own list lacks tables that its history names: retired ones, and a tournament's in another currency.
  const tables = useLoaded('tables', () => listTables(player ? connect() : client));
  return (
    <div class="stack history">
      {/* eslint-disable-next-line no-restricted-syntax -- Only staff see it. */}
      <h1>{player ? t('history.title') : 'All players’ history'}</h1>
      <WhenLoaded loaded={tables}>{(all) => <History {...props} tables={all} />}</WhenLoaded>
    </div>
  );
}
