import { type BlackjackClient, dataOf, type Player, type Restriction } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { randomHex } from '../../../src/client/random-hex.js';
import { DAY_MS } from '../../../src/core/books/durations.js';
import { ErrorNotice } from '../shell/notice.js';
import { serviceTime } from '../shell/service.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { localTime } from '../words/numbers.js';

const FOR_GOOD = 0;
const DAYS = [1, 7, 30, 183, 365, FOR_GOOD];

const periodOf = (days: number): string => t('account.period', { days });
const periodUntil = (until: string | null): string =>
  until ? t('account.periodUntil', { time: localTime(until) }) : periodOf(FOR_GOOD);
const endAfter = (days: number): string | null =>
  days === FOR_GOOD ? null : new Date(serviceTime() + days * DAY_MS).toISOString();
const timeOf = (until: string | null): number => (until ? Date.parse(until) : Infinity);

/** The longest restriction of this type, if it ends after `until`. */
function outlasting(
  { restrictions }: Player,
  type: Restriction['type'],
  until: string | null,
): Restriction | undefined {
  return restrictions
    .filter((each) => each.type === type && timeOf(each.until) > timeOf(until))
    .sort((a, b) => timeOf(b.until) - timeOf(a.until))
    .at(0);
}

interface SelfExclusionProps {
  client: BlackjackClient;
  player: Player;
  onDone: () => void;
}

export function SelfExclusion({ client, player, onDone }: SelfExclusionProps): JSX.Element {
  const [days, setDays] = useState(DAYS[0]);
  const [isConfirming, setConfirming] = useState(false);
  const [done, setDone] = useState<{ until: string | null; asAsked: boolean } | null>(null);
  const task = useTask();
  // Pressing again after a lost reply sends the same request, and so adds no second exclusion.
  const unanswered = useRef<{ key: string; until: string | null }>(undefined);
  const exclude = (): void =>
    task.run(async () => {
      const { key, until } = (unanswered.current ??= { key: randomHex(), until: endAfter(days) });
      const params = { path: { id: 'me' }, header: { 'Idempotency-Key': key } };
      const body = { type: 'self-exclusion', until: until ?? undefined } as const;
      const inForce = await dataOf(client.api.POST('/v1/players/{id}/restrictions', { params, body }));
      // The reply is a longer exclusion, if the player has one already.
      setDone({ until: inForce.until, asAsked: inForce.until === until });
      setConfirming(false);
      onDone();
    });
  const ask = (): void => {
    if (!isConfirming) unanswered.current = undefined;
    setDone(null);
    setConfirming(true);
  };
  const choose = (chosen: number): void => {
    setDays(chosen);
    setDone(null);
    setConfirming(false);
  };

  const period = periodOf(days);
  const longer = outlasting(player, 'self-exclusion', done ? done.until : endAfter(days));
  return (
    <section class="panel" aria-labelledby="self-exclusion">
      <h2 id="self-exclusion">{t('account.takeBreak')}</h2>
      <p class="quiet">{t('account.aboutBreak')}</p>
      <div class="entry">
        <label>
          {t('account.stopMe')}
          <select value={days} onChange={(event) => choose(Number(event.currentTarget.value))}>
            {DAYS.map((each) => (
              <option key={each} value={each}>
                {periodOf(each)}
              </option>
            ))}
          </select>
        </label>
        <button onClick={ask}>{t('account.exclude')}</button>
      </div>
      {isConfirming && (
        <>
          <p role="alert">
            {longer
              ? t('account.wouldNotShorten', { period: periodUntil(longer.until) })
              : t('account.excludeWarning', { period })}
          </p>
          <div class="row">
            <button aria-disabled={task.busy} onClick={exclude}>
              {t('account.confirmExclusion', { period })}
            </button>
            <button onClick={() => setConfirming(false)}>{t('account.cancel')}</button>
          </div>
        </>
      )}
      {done && (
        <p role="status">
          {done.asAsked && !longer
            ? t('account.excluded', { period })
            : t('account.excludedAlready', { period: periodUntil((longer ?? done).until) })}{' '}
          {outlasting(player, 'suspension', done.until) && t('account.suspendedLonger')}
        </p>
      )}
      <ErrorNotice error={task.error} />
    </section>
  );
}
