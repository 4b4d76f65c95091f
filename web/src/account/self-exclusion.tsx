import { type BlackjackClient, dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ErrorNotice } from '../shell/notice.js';
import { serviceTime } from '../shell/service.js';
import { useTask } from '../shell/use-task.js';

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
  const task = useTask();
  const exclude = (): void =>
    task.run(async () => {
      const days = DAYS[period];
      const until = days ? new Date(serviceTime() + days * DAY_MS).toISOString() : undefined;
      const body = { type: 'self-exclusion', until } as const;
      await dataOf(
        client.api.POST('/v1/players/{id}/restrictions', { params: { path: { id: 'me' } }, body }),
      );
      setStage('done');
      onDone();
    });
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
        <button onClick={() => setStage('confirming')}>Exclude me</button>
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
      {stage === 'done' && <p role="status">You are excluded {period}.</p>}
      <ErrorNotice error={task.error} />
    </section>
  );
}
