import type { Table, Tournament, TournamentEntry } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { leastStake } from '../../../src/core/engine/movements.js';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { getStandings } from './requests.js';
import { stageOf } from './stage.js';

interface OwnEntryProps {
  visitor: Visitor;
  tournament: Tournament;
  entry: TournamentEntry;
  table: Table;
}

function Result({ visitor, tournament, entry, table }: OwnEntryProps): JSX.Element {
  const { id, entrants } = tournament;
  const own = useLoaded(id, async () => (await getStandings(visitor, id, { limit: 1 })).player!);
  const chips = new Money();
  return (
    <WhenLoaded loaded={own}>
      {({ rank, prize }) => (
        <>
          <p class="own-result">
            {t('tournament.result', { rank, entrants, chips: chips.text(entry.chips) })}{' '}
            {prize ? (
              <strong class="good">
                {t('tournament.won', { prize: new Money(tournament).text(prize) })}
              </strong>
            ) : (
              t('tournament.noPrize')
            )}
          </p>
          {entry.roundsLeft > 0 && (
            <p>{t('tournament.charged', { rounds: entry.roundsLeft, cost: chips.text(table.minBet) })}</p>
          )}
          <a href={`#/history?sessionId=${entry.sessionId}`}>{t('tournament.ownRounds')}</a>
        </>
      )}
    </WhenLoaded>
  );
}

function Progress(props: OwnEntryProps): JSX.Element {
  const { tournament, entry, table } = props;
  const { entryFee, rounds } = tournament;
  const stage = stageOf(tournament);
  const score = { rounds: entry.roundsLeft, chips: new Money().text(entry.chips) };
  if (stage === 'finished') return <Result {...props} />;
  if (stage === 'cancelled')
    return (
      <p>{t('tournament.refunded', { free: entryFee === 0, fee: new Money(tournament).text(entryFee) })}</p>
    );
  if (stage === 'scheduled') return <p>{t('tournament.enteredEarly')}</p>;
  if (stage === 'paying') return <p>{t('tournament.resultSoon')}</p>;
  if (entry.roundsLeft === 0 || entry.chips < leastStake(table))
    return <p>{t('tournament.playedOut', score)}</p>;
  return (
    <>
      <p>{t('tournament.entered', score)}</p>
      <a class="to-table" href={`#/play/${entry.sessionId}`}>
        {t(entry.roundsLeft === rounds ? 'tournament.play' : 'tournament.playOn')}
      </a>
    </>
  );
}

/** Where the player stands, and what it can do next. */
export function OwnEntry(props: OwnEntryProps): JSX.Element {
  return (
    <div class="own-entry" role="status">
      <Progress {...props} />
    </div>
  );
}
