import { dataOf, type Round, type RoundPage, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { OUTCOME_NAMES } from '../words/names.js';
import { chips, signedChips, utcTime } from '../words/numbers.js';
import type { Filter } from './filter.js';

const PAGE_SIZE = 15;

export function listRounds({ client }: Visitor, filter: Filter, cursor?: string): Promise<RoundPage> {
  return dataOf(client.api.GET('/v1/rounds', { params: { query: { ...filter, limit: PAGE_SIZE, cursor } } }));
}

function RoundRow({
  round,
  tableName,
  playerId,
}: {
  round: Round;
  tableName: string;
  playerId?: string;
}): JSX.Element {
  const own = round.seats.filter((seat) => seat.playerId === playerId);
  const seats = own.length > 0 ? own : round.seats;
  const hands = seats.flatMap((seat) => seat.hands);
  const net = seats.reduce((total, seat) => total + (seat.net ?? 0), 0);
  const results = hands.map(({ outcome, total }) => outcome && `${OUTCOME_NAMES[outcome]} (${total})`);
  return (
    <tr>
      <td>
        <a href={`#/history/${round.id}`}>{utcTime(round.settledAt ?? round.startedAt)}</a>
      </td>
      <td>{tableName}</td>
      <td>
        {round.settledAt ? results.join(', ') : 'Under way'}
        {round.stacked && <span class="quiet"> · practice cards</span>}
      </td>
      <td class="number wide-only">{round.settledAt && round.dealer.total}</td>
      <td class="number wide-only">{chips(seats.reduce((total, seat) => total + seat.wagered, 0))}</td>
      <td class={`number ${net < 0 ? 'bad' : 'good'}`}>{round.settledAt && signedChips(net)}</td>
    </tr>
  );
}

interface RoundListProps {
  visitor: Visitor;
  filter: Filter;
  tables: Table[];
  firstPage: RoundPage;
}

export function RoundList({ visitor, filter, tables, firstPage }: RoundListProps): JSX.Element {
  const [{ data: rounds, nextCursor }, setListed] = useState(firstPage);
  const task = useTask();
  const extend = (cursor: string): void =>
    task.run(async () => {
      const page = await listRounds(visitor, filter, cursor);
      setListed({ ...page, data: [...rounds, ...page.data] });
    });

  if (rounds.length === 0) return <p class="quiet">No rounds match.</p>;
  return (
    <>
      <table aria-label="Rounds">
        <thead>
          <tr>
            <th>Time (UTC)</th>
            <th>Table</th>
            <th>Hands</th>
            <th class="number wide-only">Dealer</th>
            <th class="number wide-only">Wagered</th>
            <th class="number">Net</th>
          </tr>
        </thead>
        <tbody>
          {rounds.map((round) => (
            <RoundRow
              key={round.id}
              round={round}
              tableName={tables.find(({ id }) => id === round.tableId)?.name ?? round.tableId}
              playerId={visitor.player?.id ?? filter.playerId}
            />
          ))}
        </tbody>
      </table>
      <ErrorNotice error={task.error} />
      {nextCursor && <button onClick={() => extend(nextCursor)}>Show older rounds</button>}
    </>
  );
}
