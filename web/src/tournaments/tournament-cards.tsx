import './tournaments.css';
import type { Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { localTime } from '../words/numbers.js';
import { isFull, isOpen, stageOf } from './stage.js';

function whenText(tournament: Tournament): string {
  const stage = stageOf(tournament);
  const time = localTime(stage === 'scheduled' ? tournament.startsAt : tournament.endsAt);
  return t('tournament.when', { stage, time });
}

function offerText(tournament: Tournament): string {
  const { entry, entryFee, pool } = tournament;
  const money = new Money(tournament);
  if (entry) return t('tournament.cardEntered', { rounds: entry.roundsLeft, pool: money.text(pool) });
  if (isFull(tournament)) return t('tournament.cardFull');
  return t('tournament.cardOffer', {
    free: entryFee === 0,
    fee: money.text(entryFee),
    pool: money.text(pool),
  });
}

export function TournamentCards({ tournaments }: { tournaments: Tournament[] }): JSX.Element {
  return (
    <ul class="tournament-cards">
      {tournaments.map((tournament) => (
        <li key={tournament.id}>
          <a href={`#/tournaments/${tournament.id}`}>
            <strong>{tournament.name}</strong> {isOpen(tournament) && <span>{offerText(tournament)}</span>}{' '}
            <span class="quiet">{whenText(tournament)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
