import './replay.css';
import { dataOf, type GradedDecision, type Round, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { Felt, type Place } from '../felt/felt.js';
import { WhenLoaded } from '../shell/notice.js';
import { getTable, unlessMissing } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { locale, t } from '../words/language.js';
import { Money } from '../words/money.js';
import { MoneyContext } from '../words/money-context.js';
import { utcTime } from '../words/numbers.js';
import { historyLink } from './filter.js';
import { getRound } from './get-round.js';
import { nameOf, playersOf } from './players.js';
import { ActionValues, Grade, ReviewSummary } from './review.js';
import { RoundCheck, type RoundProps } from './round-check.js';
import { showInPlay } from './show-in-play.js';
import { Stepper } from './stepper.js';
import { type Step, stepsOf } from './steps.js';

function placesOf({ visitor, round }: RoundProps): Place[] {
  return round.seats.map(({ seat, playerId }) => {
    const mine = playerId === visitor.player?.id;
    return { seat, mine, caption: t(mine ? 'history.ownSeat' : 'history.seat', { seat }) };
  });
}

function whoPlayed({ visitor: { player }, round: { seats }, players }: RoundProps): string {
  const seatsOf = (id: string): { count: number; seats: string } => {
    const numbers = seats.filter(({ playerId }) => playerId === id).map(({ seat }) => `${seat}`);
    return { count: numbers.length, seats: new Intl.ListFormat(locale()).format(numbers) };
  };
  const ids = [...new Set(seats.map(({ playerId }) => playerId))];
  if (player)
    return ids.includes(player.id) ? t('history.youPlayed', seatsOf(player.id)) : t('history.youSatOut');
  const forStaff = (id: string): string => {
    const own = seatsOf(id);
    return `${nameOf(id, players)} played ${own.count > 1 ? 'seats' : 'seat'} ${own.seats}.`;
  };
  return ids.map(forStaff).join(' ');
}

/** With its day, unless that is the one on which the round began. */
function timeWithin({ startedAt }: Round, at: string): string {
  const [day, time] = utcTime(at).split(' ');
  return startedAt.startsWith(day) ? time : utcTime(at);
}

function Damaged(props: RoundProps): JSX.Element {
  const { round, table } = props;
  return (
    <div class="stack">
      <div>
        <h1>{t('history.damagedTitle', { table: table?.name ?? t('history.lostTable') })}</h1>
        {t('history.beganAt', { time: utcTime(round.startedAt) })}{' '}
        <a href={historyLink({ sessionId: round.sessionId })}>{t('history.wholeGame')}</a>
      </div>
      <p class="notice">{t('history.cannotReplay')}</p>
      <RoundCheck {...props} />
    </div>
  );
}

function Replay(props: RoundProps & { table: Table }): JSX.Element {
  const { visitor, round, table } = props;
  const steps = useMemo(() => stepsOf(round), [round]);
  const [chosen, choose] = useState<number>();
  const number = chosen ?? steps.length;
  // A table that gives no advice grades a round once its seed is out.
  const review = useLoaded(`${round.id} ${round.shoe.serverSeed}`, async (signal) => {
    const params = { path: { id: round.id } };
    return round.settledAt
      ? dataOf(visitor.client.api.GET('/v1/rounds/{id}/review', { params, signal }))
      : null;
  });
  const decisionAt = ({ event }: Step): GradedDecision | undefined =>
    review.value?.decisions.find(({ sequence }) => sequence === event.sequence);
  const step = steps[number - 1];
  const decision = decisionAt(step);
  const places = placesOf(props);
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (chosen) showInPlay(page.current!, round, step);
  }, [chosen]);
  return (
    <div class="stack replay" ref={page}>
      <div>
        <h1>{t('history.roundTitle', { table: table.name, number: round.number })}</h1>
        {whoPlayed(props)} {round.tournamentId && t('history.notMoney')}{' '}
        <a href={historyLink({ sessionId: round.sessionId })}>{t('history.wholeGame')}</a>
      </div>
      <div>
        <Stepper step={number} count={steps.length} onStep={choose}>
          <p>
            {t('history.stepOf', { number, count: steps.length })} {step.text}{' '}
            {decision && <Grade {...decision} />}
          </p>
          {decision && <ActionValues {...decision} />}
        </Stepper>
        {step.scene ? (
          <Felt rules={table.rules} scene={step.scene} places={places} turn={step.turn} />
        ) : (
          <p class="notice">{t('history.cannotDraw')}</p>
        )}
      </div>
      <div class="columns">
        <RoundCheck {...props} />
        <section class="panel" aria-labelledby="events">
          <h2 id="events">{t('history.events', { time: utcTime(round.startedAt) })}</h2>
          <ReviewSummary
            review={review}
            inTournament={Boolean(round.tournamentId)}
            ownSeats={places.filter(({ mine }) => mine).map(({ seat }) => seat)}
          />
          <ol class="events">
            {steps.map((each, index) => {
              const graded = decisionAt(each);
              return (
                <li key={index} aria-current={each === step ? 'step' : undefined}>
                  <time dateTime={each.event.at}>{timeWithin(round, each.event.at)}</time> {each.text}{' '}
                  {graded && <Grade {...graded} />}
                </li>
              );
            })}
          </ol>
        </section>
      </div>
    </div>
  );
}

function RoundPage({ round: loaded, table, ...others }: Omit<RoundProps, 'onReveal'>): JSX.Element {
  const [round, onReveal] = useState(loaded);
  const props = { ...others, round, onReveal };
  return (
    <MoneyContext value={new Money(round)}>
      {table && !round.damaged ? <Replay table={table} {...props} /> : <Damaged table={table} {...props} />}
    </MoneyContext>
  );
}

export function ReplayPage({ visitor, roundId }: { visitor: Visitor; roundId: string }): JSX.Element {
  const { client } = visitor;
  const loaded = useLoaded(roundId, async () => {
    const round = await getRound(client, roundId);
    const [table, players] = await Promise.all([
      getTable(client, round.tableId).catch(unlessMissing),
      playersOf(visitor, [round]),
    ]);
    return { round, table, players };
  });
  return <WhenLoaded loaded={loaded}>{(record) => <RoundPage visitor={visitor} {...record} />}</WhenLoaded>;
}
