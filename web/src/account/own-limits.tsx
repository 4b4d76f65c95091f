import { type BlackjackClient, dataOf, type Limits, type LimitValues } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withFields } from '../shell/form.js';
import { ErrorNotice, WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { chips, localTime } from '../words/numbers.js';

type Limit = keyof LimitValues;

const FIELDS: Record<Limit, { label: string; least: number; most: number }> = {
  dailyLoss: { label: 'Most to lose in a day', least: 0, most: 1e15 },
  weeklyLoss: { label: 'Most to lose in a week', least: 0, most: 1e15 },
  monthlyLoss: { label: 'Most to lose in a month', least: 0, most: 1e15 },
  maxStake: { label: 'Most to bet on a round', least: 1, most: 1e15 },
  minRoundSeconds: { label: 'Least seconds between rounds', least: 0, most: 86_400 },
  maxOpenRounds: { label: 'Most rounds at once', least: 1, most: 1000 },
};
const LIMITS = Object.keys(FIELDS) as Limit[];
const ME = { path: { id: 'me' } };

/** Takes 5000, 5,000 and 5 000, but not 50,00, which may be meant as fifty. */
function parseLimit(limit: Limit, typed: string): number {
  const { label, least, most } = FIELDS[limit];
  const value = /^(\d+|\d{1,3}([,\s]\d{3})+)$/.test(typed) ? Number(typed.replace(/\D/g, '')) : NaN;
  if (value >= least && value <= most) return value;
  throw new Error(
    `“${label}” takes a whole number from ${least} to ${chips(most)}, or nothing for no limit.`,
  );
}

function Field({ limit, limits: { own, staff, pending } }: { limit: Limit; limits: Limits }): JSX.Element {
  const waiting = pending[limit];
  // Saving replaces every limit, so a field holds what was last asked for.
  const asked = waiting ? waiting.value : own[limit];
  return (
    <div>
      <label>
        {FIELDS[limit].label}
        <input
          name={limit}
          inputMode="numeric"
          placeholder="No limit"
          autocomplete="off"
          defaultValue={typeof asked === 'number' ? chips(asked) : ''}
        />
      </label>
      <small class="quiet">
        {waiting && `${chips(own[limit] ?? 0)} holds until ${localTime(waiting.effectiveAt)}. `}
        {staff[limit] !== undefined && `The operator’s limit is ${chips(staff[limit])}.`}
      </small>
    </div>
  );
}

function LimitsForm({ client, first }: { client: BlackjackClient; first: Limits }): JSX.Element {
  const [saved, setSaved] = useState<Limits>();
  const task = useTask();
  const save = withFields((fields) =>
    task.run(async () => {
      const values = LIMITS.filter((limit) => limit in fields).map((limit) => [
        limit,
        parseLimit(limit, fields[limit]),
      ]);
      const body = Object.fromEntries(values) as LimitValues;
      setSaved(await dataOf(client.api.PUT('/v1/players/{id}/limits', { params: ME, body })));
    }),
  );
  return (
    <form class="stack" onSubmit={save}>
      <div class="own-limits">
        {LIMITS.map((limit) => (
          <Field key={limit} limit={limit} limits={saved ?? first} />
        ))}
      </div>
      <ErrorNotice error={task.error} />
      <div class="row">
        <button aria-disabled={task.busy}>Save limits</button>
        <span class="good" role="status">
          {saved && !task.busy && !task.error && 'Your limits are saved.'}
        </span>
      </div>
    </form>
  );
}

export function OwnLimits({ client }: { client: BlackjackClient }): JSX.Element {
  const limits = useLoaded('limits', () => dataOf(client.api.GET('/v1/players/{id}/limits', { params: ME })));
  return (
    <section class="panel" aria-labelledby="own-limits">
      <h2 id="own-limits">Your limits</h2>
      <p class="quiet">
        A tighter limit holds at once. A looser one waits 24 hours. Days, weeks and months are counted in UTC.
      </p>
      <WhenLoaded loaded={limits}>{(first) => <LimitsForm client={client} first={first} />}</WhenLoaded>
    </section>
  );
}
