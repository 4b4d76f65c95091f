import { dataOf, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { type Filter, whileUnderWay } from './filter.js';
import { keepPlace, type Listed } from './list-place.js';
import { playersOf } from './players.js';
import { RoundRow } from './round-row.js';

const PAGE_SIZE = 15;

/** The first page, or what is `listed` and a page more. */
export async function listRounds(
  visitor: Visitor,
  filter: Filter,
  { listed, signal }: { listed?: Listed; signal?: AbortSignal } = {},
): Promise<Listed> {
  const query = { ...whileUnderWay(filter), limit: PAGE_SIZE, cursor: listed?.nextCursor ?? undefined };
  const { data, nextCursor } = await dataOf(
    visitor.client.api.GET('/v1/rounds', { params: { query }, signal }),
  );
  const players = await playersOf(visitor, data, listed?.players);
  return { data: [...(listed?.data ?? []), ...data], nextCursor, players };
}

interface RoundListProps {
  visitor: Visitor;
  filter: Filter;
  tables: Table[];
  first: Listed;
}

export function RoundList({ visitor, filter, tables, first }: RoundListProps): JSX.Element {
  const [listed, setListed] = useState(first);
  const task = useTask();
  const extend = (): void => task.run(async () => setListed(await listRounds(visitor, filter, { listed })));
  const isStaff = !visitor.player;

  useEffect(() => {
    const link = document.getElementById(first.openedId ?? '');
    link?.scrollIntoView({ block: 'center' });
    link?.focus();
  }, []);

  if (listed.data.length === 0) return <p class="quiet">No rounds match.</p>;
  return (
    <>
      <table class="rounds" aria-label="Rounds">
        <thead>
          <tr>
            <th>Began (UTC)</th>
            {isStaff && <th>Player</th>}
            <th class={isStaff ? 'wide-only' : undefined}>Table</th>
            <th>Hands</th>
            <th class="number wide-only">Dealer</th>
            <th class="number wide-only">Wagered</th>
            <th class="number">Net</th>
          </tr>
        </thead>
        <tbody>
          {listed.data.map((round) => (
            <RoundRow
              key={round.id}
              round={round}
              tableName={tables.find(({ id }) => id === round.tableId)?.name ?? round.tableId}
              playerId={visitor.player?.id ?? filter.playerId}
              players={isStaff ? listed.players : undefined}
              onOpen={() => keepPlace(visitor, { ...listed, openedId: round.id })}
            />
          ))}
        </tbody>
      </table>
      <ErrorNotice error={task.error} />
      {listed.nextCursor && <button onClick={extend}>Show older rounds</button>}
    </>
  );
}
