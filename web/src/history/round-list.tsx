import { dataOf, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { type Filter, whileUnderWay } from './filter.js';
import { keepPlace, type Listed } from './list-place.js';
import { playersOf } from './players.js';
import { RoundRow } from './round-row.js';
import { tableName } from './table-name.js';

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

  const more = (
    <>
      <ErrorNotice error={task.error} />
      {listed.nextCursor && (
        <button aria-disabled={task.busy} onClick={extend}>
          {t('history.older')}
        </button>
      )}
    </>
  );
  // A search for mistakes looks at only so many rounds a page, so an empty one may not be the last.
  if (listed.data.length === 0)
    return (
      <>
        <p class="quiet">{t(listed.nextCursor ? 'history.noRecentRounds' : 'history.noRounds')}</p>
        {more}
      </>
    );
  return (
    <>
      <table class="rounds" aria-label={t('history.rounds')}>
        <thead>
          <tr>
            <th>{t('history.began')}</th>
            {/* eslint-disable-next-line no-restricted-syntax -- Only staff see it. */}
            {isStaff && <th>Player</th>}
            <th class={isStaff ? 'wide-only' : undefined}>{t('history.table')}</th>
            <th>{t('history.hands')}</th>
            <th class="number wide-only">{t('history.dealer')}</th>
            <th class="number wide-only">{t('history.wagered')}</th>
            <th class="number">{t('history.net')}</th>
          </tr>
        </thead>
        <tbody>
          {listed.data.map((round) => (
            <RoundRow
              key={round.id}
              round={round}
              tableName={tableName(round.tableId, tables)}
              playerId={visitor.player?.id ?? filter.playerId}
              players={isStaff ? listed.players : undefined}
              onOpen={() => keepPlace(visitor, { ...listed, openedId: round.id })}
            />
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
