import type { Action, Round } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { actionName, bonusName, resultName } from '../words/names.js';
import { chips, signedChips, utcTime } from '../words/numbers.js';
import { historyLink } from './filter.js';
import { nameOf, type Players } from './players.js';

type Seat = Round['seats'][number];

/** The decisions that a hand's outcome does not already tell of. */
const NOTABLE: Action[] = ['switch', 'split', 'double', 'insurance'];
/** A round that took longer also says when it was settled. */
const SLOW_MS = 60_000;

function resultOf({ outcome, bonus, total, bet, payout }: Seat['hands'][number]): string {
  return `${outcome && resultName(outcome, bet, payout ?? 0)} (${bonus ? bonusName(bonus) : total})`;
}

function notesOn({ events, stacked, tournamentId, startedAt, settledAt }: Round, seats: Seat[]): string[] {
  const wasSlow = settledAt && Date.parse(settledAt) - Date.parse(startedAt) > SLOW_MS;
  const taken = events
    .filter((event) => event.type === 'action')
    .filter((event) => NOTABLE.includes(event.action) && seats.some(({ seat }) => seat === event.seat))
    .map(({ action, freeBet }) => (freeBet ? `Free ${action}` : actionName(action)));
  return [
    ...new Set(taken),
    ...(stacked ? ['Practice cards'] : []),
    ...(tournamentId ? ['Tournament chips'] : []),
    ...(wasSlow ? [`Settled ${utcTime(settledAt)}`] : []),
  ];
}

function PlayerCell({ seats, players }: { seats: Seat[]; players: Players }): JSX.Element {
  return (
    <td class="players">
      {[...new Set(seats.map(({ playerId }) => playerId))].map((playerId) => (
        <div key={playerId}>
          <a href={historyLink({ playerId })}>{nameOf(playerId, players)}</a>{' '}
          <span class="quiet">{players.get(playerId)?.externalId}</span>
        </div>
      ))}
    </td>
  );
}

interface RoundRowProps {
  round: Round;
  tableName: string;
  /** Whose hands and chips count. With none, everybody's do. */
  playerId?: string;
  /** For staff, who have a column of players. */
  players?: Players;
  onOpen: () => void;
}

export function RoundRow({ round, tableName, playerId, players, onOpen }: RoundRowProps): JSX.Element {
  const seats = round.seats.filter((seat) => playerId === undefined || seat.playerId === playerId);
  const total = (amountOf: (seat: Seat) => number | null): number =>
    seats.reduce((sum, seat) => sum + (amountOf(seat) ?? 0), 0);
  const net = total((seat) => seat.net);
  const [day, time] = utcTime(round.startedAt).split(' ');
  const hasNoSeat = seats.length === 0;
  const results = round.settledAt
    ? seats.flatMap(({ hands }) => hands.map(resultOf)).join(', ')
    : 'Under way';
  return (
    <tr>
      <td class="time">
        <a id={round.id} href={`#/history/${round.id}`} onClick={onOpen}>
          <span>{day}</span> {time}
        </a>
      </td>
      {players && <PlayerCell seats={seats} players={players} />}
      <td class={players && 'wide-only'}>{tableName}</td>
      <td>
        {round.damaged ? (
          <strong class="bad">Damaged</strong>
        ) : hasNoSeat ? (
          <span class="quiet">You sat out</span>
        ) : (
          results
        )}
        <span class="quiet">{notesOn(round, seats).map((note) => ` · ${note}`)}</span>
      </td>
      <td class="number wide-only">{round.settledAt && !round.damaged && round.dealer.total}</td>
      <td class="number wide-only">{!hasNoSeat && chips(total((seat) => seat.wagered))}</td>
      <td
        class={`number ${net === 0 || round.tournamentId || round.damaged ? 'quiet' : net < 0 ? 'bad' : 'good'}`}
      >
        {!hasNoSeat && round.settledAt && signedChips(net)}
      </td>
    </tr>
  );
}
