import type { Action, Round } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { actionName, bonusName, resultName } from '../words/names.js';
import { utcTime } from '../words/numbers.js';
import { chipsName, historyLink } from './filter.js';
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
    .map(({ action, freeBet }) => (freeBet ? t('history.freeAction', { action }) : actionName(action)));
  return [
    ...new Set(taken),
    ...(stacked ? [t('history.practiceCards')] : []),
    ...(tournamentId ? [t('history.tournamentChips')] : []),
    ...(wasSlow ? [t('history.settled', { time: utcTime(settledAt) })] : []),
  ];
}

/** Staff's list mixes every kind. A tournament's chips are among a round's notes, which a player sees too. */
function ChipsMark({ round }: { round: Round }): JSX.Element | null {
  if (round.tournamentId) return null;
  return (
    // eslint-disable-next-line no-restricted-syntax -- Only staff see it.
    <span class="quiet chips-mark">{round.currency ? `live, ${round.currency}` : chipsName(round)}</span>
  );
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
  const money = new Money(round);
  const net = total((seat) => seat.net);
  const [day, time] = utcTime(round.startedAt).split(' ');
  const hasNoSeat = seats.length === 0;
  const results = round.settledAt
    ? seats.flatMap(({ hands }) => hands.map(resultOf)).join(', ')
    : t('history.underWay');
  return (
    <tr>
      <td class="time">
        <a id={round.id} href={`#/history/${round.id}`} onClick={onOpen}>
          <span>{day}</span> {time}
        </a>
      </td>
      {players && <PlayerCell seats={seats} players={players} />}
      <td class={players ? 'wide-only' : 'table-name'}>{tableName}</td>
      <td class="results">
        {round.damaged ? (
          <strong class="bad">{t('history.damaged')}</strong>
        ) : hasNoSeat ? (
          <span class="quiet">{t('history.satOut')}</span>
        ) : (
          results
        )}
        <span class="quiet">{notesOn(round, seats).map((note) => ` · ${note}`)}</span>
      </td>
      <td class="number wide-only">{round.settledAt && !round.damaged && round.dealer.total}</td>
      <td class="number wide-only">{!hasNoSeat && money.text(total((seat) => seat.wagered))}</td>
      <td
        class={`number ${net === 0 || round.tournamentId || round.damaged ? 'quiet' : net < 0 ? 'bad' : 'good'}`}
      >
        {!hasNoSeat && round.settledAt && money.signed(net)}
        {players && <ChipsMark round={round} />}
      </td>
    </tr>
  );
}
