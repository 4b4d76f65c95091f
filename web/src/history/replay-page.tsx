import { dataOf, type Round } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { parseCard } from '../../../src/engine/card.js';
import type { Visitor } from '../account/visitor.js';
import { Felt } from '../felt/felt.js';
import { type Scene, sceneAfter } from '../felt/scene.js';
import { WhenLoaded } from '../shell/notice.js';
import { getTable } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { narrate } from '../words/narration.js';
import { utcTime } from '../words/numbers.js';
import { RoundCheck, type RoundProps } from './round-check.js';

/** Null for a record too damaged to draw, which is just when Verify must still be within reach. */
function drawableScene(events: Round['events']): Scene | null {
  try {
    for (const event of events) if ('card' in event) parseCard(event.card);
    return sceneAfter(events);
  } catch {
    return null;
  }
}

function Replay({ client, round, table }: RoundProps): JSX.Element {
  const { events } = round;
  const [step, setStep] = useState(events.length);
  const scene = drawableScene(events.slice(0, step));
  const stepButton = (text: string, target: number): JSX.Element => {
    const possible = target !== step && target >= 1 && target <= events.length;
    return (
      <button aria-disabled={!possible} onClick={() => possible && setStep(target)}>
        {text}
      </button>
    );
  };
  return (
    <div class="stack replay">
      <div class="row spread">
        <h1>
          {table.name}, round {round.number}
        </h1>
        <a href={`#/history?sessionId=${round.sessionId}`}>All rounds of this game</a>
      </div>
      {scene ? (
        <Felt
          rules={table.rules}
          scene={scene}
          places={round.seats.map(({ seat }) => ({ seat, caption: `Seat ${seat}` }))}
        />
      ) : (
        <p class="notice">The record is damaged, and cannot be drawn. Verify says what is wrong with it.</p>
      )}
      <div class="stepper">
        <p role="status">
          Step {step} of {events.length}. {narrate(events[step - 1])}
        </p>
        <div class="row">
          {stepButton('Start', 1)}
          {stepButton('Back', step - 1)}
          {stepButton('Next', step + 1)}
          {stepButton('End', events.length)}
        </div>
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={events.length}
          value={step}
          onInput={(event) => setStep(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="columns">
        <RoundCheck client={client} round={round} table={table} />
        <section class="panel" aria-labelledby="events">
          <h2 id="events">Events from {utcTime(round.startedAt)} UTC</h2>
          <ol class="events">
            {events.map((event, index) => (
              <li key={index} aria-current={index + 1 === step ? 'step' : undefined}>
                <time dateTime={event.at}>{event.at.slice(11, 19)}</time> {narrate(event)}
              </li>
            ))}
          </ol>
        </section>
      </div>
    </div>
  );
}

export function ReplayPage({
  visitor: { client },
  roundId,
}: {
  visitor: Visitor;
  roundId: string;
}): JSX.Element {
  const loaded = useLoaded(roundId, async () => {
    const round = await dataOf(client.api.GET('/v1/rounds/{id}', { params: { path: { id: roundId } } }));
    return { round, table: await getTable(client, round.tableId) };
  });
  return <WhenLoaded loaded={loaded}>{(record) => <Replay client={client} {...record} />}</WhenLoaded>;
}
