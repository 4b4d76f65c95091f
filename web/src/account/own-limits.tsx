import {
  type BlackjackClient,
  dataOf,
  type LimitLeft,
  type Limits,
  type LimitsLeft,
  type LimitValues,
} from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withFields } from '../shell/form.js';
import { ErrorNotice, WhenLoaded } from '../shell/notice.js';
import { useLoaded, useRefreshed } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { useMoney } from '../words/money-context.js';
import { localTime } from '../words/numbers.js';

type Limit = keyof LimitValues;

const FIELDS: Record<Limit, { least: number; most: number; isAmount?: boolean }> = {
  dailyLoss: { least: 0, most: 1e15, isAmount: true },
  weeklyLoss: { least: 0, most: 1e15, isAmount: true },
  monthlyLoss: { least: 0, most: 1e15, isAmount: true },
  maxStake: { least: 1, most: 1e15, isAmount: true },
  minRoundSeconds: { least: 0, most: 86_400 },
  maxOpenRounds: { least: 1, most: 1000 },
  realityCheckMinutes: { least: 1, most: 1440 },
};
const LIMITS = Object.keys(FIELDS) as Limit[];
const ME = { path: { id: 'me' } };
const REFRESH_MS = 5000;

/** A count is written and read as plain chips are. */
const unitOf = (limit: Limit, money: Money): Money => (FIELDS[limit].isAmount ? money : new Money());

function readLimit(limit: Limit, typed: string, unit: Money): number {
  const { least, most } = FIELDS[limit];
  const label = t(`account.${limit}`);
  let value: number;
  try {
    value = unit.read(typed);
  } catch (error) {
    throw new Error(t('account.limitUnreadable', { label, reason: (error as Error).message }), {
      cause: error,
    });
  }
  if (value >= least && value <= most) return value;
  throw new Error(t('account.limitOutOfRange', { label, least: unit.text(least), most: unit.text(most) }));
}

/** What the player last asked for, which may not hold yet. */
function askedOf({ own, pending }: Limits, limit: Limit): number | null {
  const waiting = pending[limit];
  return waiting ? waiting.value : (own[limit] ?? null);
}

function Field({ limit, limits, left }: { limit: Limit; limits: Limits; left?: LimitLeft }): JSX.Element {
  const { own, staff, pending } = limits;
  const unit = unitOf(limit, useMoney());
  const { currency } = unit;
  const [label, waiting, asked] = [t(`account.${limit}`), pending[limit], askedOf(limits, limit)];
  const notes = [
    left && t('account.limitLeft', { remaining: unit.text(left.remaining), time: localTime(left.resetsAt) }),
    waiting &&
      t('account.limitHolds', { value: unit.text(own[limit] ?? 0), time: localTime(waiting.effectiveAt) }),
    staff[limit] !== undefined && t('account.operatorLimit', { value: unit.text(staff[limit]) }),
  ];
  return (
    <div>
      <label>
        {currency ? t('account.inCurrency', { label, currency }) : label}
        <input
          name={limit}
          inputMode={unit.decimals > 0 ? 'decimal' : 'numeric'}
          placeholder={t('account.noLimit')}
          autocomplete="off"
          aria-describedby={`about-${limit}`}
          defaultValue={asked === null ? '' : currency ? unit.typed(asked) : unit.text(asked)}
        />
      </label>
      <small id={`about-${limit}`} class="quiet">
        {notes.filter(Boolean).join(' ')}
      </small>
    </div>
  );
}

function LimitsForm({ client, first }: { client: BlackjackClient; first: Limits }): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const money = useMoney();
  const [saved, setSaved] = useState<Limits>();
  const shown = saved ?? first;
  // What was said of the last attempt is not true of what has been typed since.
  const [isEdited, setEdited] = useState(false);
  // These were sent with no answer, so what the form opened with may no longer hold for them.
  const inDoubt = useRef<Limit[]>([]);
  const task = useTask();
  const left = useRefreshed<Partial<Record<Limit, LimitLeft>>>(
    JSON.stringify(shown.effective),
    REFRESH_MS,
    (): Promise<LimitsLeft> => dataOf(client.api.GET('/v1/players/{id}/limits/left', { params: ME })),
  );
  // The fields then show the reply, which has what was changed elsewhere too.
  useLayoutEffect(() => form.current?.reset(), [saved]);

  const save = withFields((fields) =>
    task.run(async () => {
      setEdited(false);
      const typed = (limit: Limit): number | null =>
        limit in fields ? readLimit(limit, fields[limit], unitOf(limit, money)) : null;
      const changed = LIMITS.filter(
        (limit) => typed(limit) !== askedOf(shown, limit) || inDoubt.current.includes(limit),
      );
      if (changed.length === 0) throw new Error(t('account.nothingChanged'));
      inDoubt.current = changed;
      const body = Object.fromEntries(changed.map((limit) => [limit, typed(limit)]));
      setSaved(await dataOf(client.api.PATCH('/v1/players/{id}/limits', { params: ME, body })));
      inDoubt.current = [];
    }),
  );
  // That a request got no answer stays true, whatever is typed.
  const error = isEdited && inDoubt.current.length === 0 ? null : task.error;
  return (
    <form ref={form} class="stack" onSubmit={save} onInput={() => setEdited(true)}>
      <div class="own-limits">
        {LIMITS.map((limit) => (
          <Field key={limit} limit={limit} limits={shown} left={left.value?.[limit]} />
        ))}
      </div>
      <ErrorNotice error={error} />
      <div class="row">
        <button aria-disabled={task.busy}>{t('account.saveLimits')}</button>
        <span class="good" role="status">
          {saved && !isEdited && !task.busy && !task.error && t('account.limitsSaved')}
        </span>
      </div>
    </form>
  );
}

export function OwnLimits({ client }: { client: BlackjackClient }): JSX.Element {
  const limits = useLoaded('limits', () => dataOf(client.api.GET('/v1/players/{id}/limits', { params: ME })));
  return (
    <section class="panel" aria-labelledby="own-limits">
      <h2 id="own-limits">{t('account.limits')}</h2>
      <p class="quiet">{t('account.aboutLimits')}</p>
      <WhenLoaded loaded={limits}>{(first) => <LimitsForm client={client} first={first} />}</WhenLoaded>
    </section>
  );
}
