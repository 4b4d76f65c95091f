import { type BlackjackClient, dataOf, type Limits, type LimitValues } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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
  realityCheckMinutes: { label: 'Minutes between reality checks', least: 1, most: 1440 },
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

/** What the player last asked for, which may not hold yet. */
function askedOf({ own, pending }: Limits, limit: Limit): number | null {
  const waiting = pending[limit];
  return waiting ? waiting.value : (own[limit] ?? null);
}

function Field({ limit, limits }: { limit: Limit; limits: Limits }): JSX.Element {
  const { own, staff, pending } = limits;
  const waiting = pending[limit];
  const asked = askedOf(limits, limit);
  return (
    <div>
      <label>
        {FIELDS[limit].label}
        <input
          name={limit}
          inputMode="numeric"
          placeholder="No limit"
          autocomplete="off"
          defaultValue={asked === null ? '' : chips(asked)}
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
  const form = useRef<HTMLFormElement>(null);
  const [saved, setSaved] = useState<Limits>();
  const shown = saved ?? first;
  // These were sent with no answer, so what the form opened with may no longer hold for them.
  const inDoubt = useRef<Limit[]>([]);
  const task = useTask();
  // The fields then show the reply, which has what was changed elsewhere too.
  useLayoutEffect(() => form.current?.reset(), [saved]);

  const save = withFields((fields) =>
    task.run(async () => {
      const typed = (limit: Limit): number | null =>
        limit in fields ? parseLimit(limit, fields[limit]) : null;
      const changed = LIMITS.filter(
        (limit) => typed(limit) !== askedOf(shown, limit) || inDoubt.current.includes(limit),
      );
      if (changed.length === 0) throw new Error('Nothing was changed.');
      inDoubt.current = changed;
      const body = Object.fromEntries(changed.map((limit) => [limit, typed(limit)]));
      setSaved(await dataOf(client.api.PATCH('/v1/players/{id}/limits', { params: ME, body })));
      inDoubt.current = [];
    }),
  );
  return (
    <form ref={form} class="stack" onSubmit={save}>
      <div class="own-limits">
        {LIMITS.map((limit) => (
          <Field key={limit} limit={limit} limits={shown} />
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
