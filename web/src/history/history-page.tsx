import './history.css';
import type { Player, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { chipsOf } from '../../../src/core/books/chips.js';
import { serves } from '../../../src/core/play/visibility.js';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { connect, listTables } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { FileCheck } from './file-check.js';
import { type Filter, filterFrom, whyUnusable } from './filter.js';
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
  const mistake = whyUnusable(filter);
  if (mistake) throw new Error(mistake);
  const typed = !visitor.player && query.get('player');
  if (typed) {
    const matches = await findPlayers(visitor.client, typed, signal);
    if (matches.length !== 1) return { matches };
    filter.playerId = matches[0].id;
  }
  return { filter, listed: keptPlace(visitor) ?? (await listRounds(visitor, filter, { signal })) };
}

function History({ visitor, query, tables }: HistoryProps & { tables: Table[] }): JSX.Element {
  const [refreshes, setRefreshes] = useState(0);
  const found = useLoaded(`${refreshes} ${query.toString()}`, (signal) => search({ visitor, query }, signal));
  const refresh = (): void => {
    forgetPlace();
    setRefreshes(refreshes + 1);
  };
  return (
    <>
      <section class="panel" aria-label="Round list">
        <FilterForm
          key={query.toString()}
          query={query}
          tables={tables}
          isStaff={!visitor.player}
          onRefresh={refresh}
        />
        <WhenLoaded loaded={found}>
          {(value) =>
            'matches' in value ? (
              <PlayerChoice matches={value.matches} query={query} />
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
          newest={found.value.listed.data.at(0)}
        />
      )}
      <FileCheck visitor={visitor} />
    </>
  );
}

export function HistoryPage(props: HistoryProps): JSX.Element {
  const { client, player } = props.visitor;
  // A player's own list lacks the tables where it can no longer play, which its history still names.
  const tables = useLoaded('tables', async () =>
    player
      ? (await listTables(connect())).filter((table) =>
          serves(table, { chips: chipsOf(player), brand: player.brand }),
        )
      : listTables(client),
  );
  return (
    <div class="stack history">
      <h1>{player ? 'Your history' : 'All players’ history'}</h1>
      <WhenLoaded loaded={tables}>{(all) => <History {...props} tables={all} />}</WhenLoaded>
    </div>
  );
}
