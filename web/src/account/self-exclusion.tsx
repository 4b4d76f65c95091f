import { type BlackjackClient, dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { randomHex } from '../../../src/client/random-hex.js';
import { ErrorNotice } from '../shell/notice.js';
import { serviceTime } from '../shell/service.js';
import { useTask } from '../shell/use-task.js';
import { localTime } from '../words/numbers.js';

const DAY_MS = 86_400_000;
const DAYS: Record<string, number | null> = {
  'for 24 hours': 1,
  'for a week': 7,
  'for 30 days': 30,
  'for six months': 183,
  'for a year': 365,
  'for good': null,
};

export function SelfExclusion({
  client,
  onDone,
}: {
  client: BlackjackClient;
  onDone: () => void;
}): JSX.Element {
  const [period, setPeriod] = useState('for 24 hours');
  const [stage, setStage] = useState<'choosing' | 'confirming' | 'done'>('choosing');
  const [outcome, setOutcome] = useState('');
  const task = useTask();
  // Pressing again after a lost reply sends the same request, and so adds no second exclusion.
  const unanswered = useRef<{ key: string; until?: string }>(undefined);
  const exclude = (): void =>
    task.run(async () => {
      const days = DAYS[period];
      const { key, until } = (unanswered.current ??= {
        key: randomHex(),
        until: days ? new Date(serviceTime() + days * DAY_MS).toISOString() : undefined,
      });
      const params = { path: { id: 'me' }, header: { 'Idempotency-Key': key } };
      const body = { type: 'self-exclusion', until } as const;
      const inForce = await dataOf(client.api.POST('/v1/players/{id}/restrictions', { params, body }));
      // The reply is a longer exclusion, if the player has one already.
      setOutcome(
        inForce.until === (until ?? null)
          ? period
          : `already, ${inForce.until ? `until ${localTime(inForce.until)}` : 'for good'}`,
      );
      setStage('done');
      onDone();
    });
  const ask = (): void => {
    if (stage !== 'confirming') unanswered.current = undefined;
    setStage('confirming');
  };
  const choose = (chosen: string): void => {
    setPeriod(chosen);
    setStage('choosing');
  };
  return (
    <section class="panel" aria-labelledby="self-exclusion">
      <h2 id="self-exclusion">Take a break</h2>
      <p class="quiet">You can still finish a round under way, and read your history.</p>
      <div class="entry">
        <label>
          Stop me from playing
          <select value={period} onChange={(event) => choose(event.currentTarget.value)}>
            {Object.keys(DAYS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <button onClick={ask}>Exclude me</button>
      </div>
      {stage === 'confirming' && (
        <>
          <p role="alert">You will not be able to play {period}. Nobody can undo or shorten this.</p>
          <div class="row">
            <button aria-disabled={task.busy} onClick={exclude}>
              Yes, exclude me {period}
            </button>
            <button onClick={() => setStage('choosing')}>Cancel</button>
          </div>
        </>
      )}
      {stage === 'done' && <p role="status">You are excluded {outcome}.</p>}
      <ErrorNotice error={task.error} />
    </section>
  );
}
