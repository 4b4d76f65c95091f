import './replay.css';
import { dataOf, type GradedDecision, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { Felt, type Place } from '../felt/felt.js';
import { WhenLoaded } from '../shell/notice.js';
import { getTable, unlessMissing } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { utcTime } from '../words/numbers.js';
import { historyLink } from './filter.js';
import { nameOf, playersOf } from './players.js';
import { ActionValues, Grade, ReviewSummary } from './review.js';
import { RoundCheck, type RoundProps } from './round-check.js';
import { Stepper } from './stepper.js';
import { type Step, stepsOf } from './steps.js';

const list = (items: string[]): string => new Intl.ListFormat('en').format(items);

function placesOf({ visitor, round }: RoundProps): Place[] {
  return round.seats.map(({ seat, playerId }) => {
    const mine = playerId === visitor.player?.id;
    return { seat, mine, caption: mine ? `You (${seat})` : `Seat ${seat}` };
  });
}

function whoPlayed({ visitor: { player }, round: { seats }, players }: RoundProps): string {
  const seatsOf = (id: string): string => {
    const numbers = seats.filter(({ playerId }) => playerId === id).map(({ seat }) => `${seat}`);
    return `${numbers.length > 1 ? 'seats' : 'seat'} ${list(numbers)}`;
  };
  const ids = [...new Set(seats.map(({ playerId }) => playerId))];
  if (!player) return ids.map((id) => `${nameOf(id, players)} played ${seatsOf(id)}.`).join(' ');
  return ids.includes(player.id) ? `You played ${seatsOf(player.id)}.` : 'You sat out this round.';
}

function Damaged(props: RoundProps): JSX.Element {
  const { round, table } = props;
  return (
    <div class="stack">
      <div>
        <h1>{table?.name ?? round.tableId}, damaged round</h1>
        It began at {utcTime(round.startedAt)} UTC.{' '}
        <a href={historyLink({ sessionId: round.sessionId })}>All rounds of this game</a>
      </div>
      <p class="notice">
        The stored record is damaged, and cannot be replayed. Verify says what is wrong with it.
      </p>
      <RoundCheck {...props} />
    </div>
  );
}

function Replay(props: RoundProps & { table: Table }): JSX.Element {
  const { visitor, round, table } = props;
  const steps = useMemo(() => stepsOf(round), [round]);
  const [number, setNumber] = useState(steps.length);
  const review = useLoaded(round.id, async (signal) => {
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
  return (
    <div class="stack replay">
      <div>
        <h1>
          {table.name}, round {round.number}
        </h1>
        {whoPlayed(props)} {round.tournamentId && 'These are tournament chips, not money. '}
        <a href={historyLink({ sessionId: round.sessionId })}>All rounds of this game</a>
      </div>
      <div>
        <Stepper step={number} count={steps.length} onStep={setNumber}>
          <p>
            Step {number} of {steps.length}. {step.text} {decision && <Grade {...decision} />}
          </p>
          {decision && <ActionValues {...decision} />}
        </Stepper>
        {step.scene ? (
          <Felt rules={table.rules} scene={step.scene} places={places} turn={step.turn} />
        ) : (
          <p class="notice">The record is damaged, and cannot be drawn. Verify says what is wrong with it.</p>
        )}
      </div>
      <div class="columns">
        <RoundCheck {...props} />
        <section class="panel" aria-labelledby="events">
          <h2 id="events">Events from {utcTime(round.startedAt)} UTC</h2>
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
                  <time dateTime={each.event.at}>{each.event.at.slice(11, 19)}</time> {each.text}{' '}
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

export function ReplayPage({ visitor, roundId }: { visitor: Visitor; roundId: string }): JSX.Element {
  const { client } = visitor;
  const loaded = useLoaded(roundId, async () => {
    const round = await dataOf(client.api.GET('/v1/rounds/{id}', { params: { path: { id: roundId } } }));
    const [table, players] = await Promise.all([
      getTable(client, round.tableId).catch(unlessMissing),
      playersOf(visitor, [round]),
    ]);
    return { round, table, players };
  });
  return (
    <WhenLoaded loaded={loaded}>
      {({ table, ...record }) =>
        table && !record.round.damaged ? (
          <Replay visitor={visitor} table={table} {...record} />
        ) : (
          <Damaged visitor={visitor} table={table} {...record} />
        )
      }
    </WhenLoaded>
  );
}
