import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { serviceTime } from '../shell/service.js';
import { t } from '../words/language.js';

const TICK_MS = 250;
const WARNING_SECONDS = 5;

interface CountdownProps {
  deadline: string;
  /** The whole time allowed. */
  seconds: number;
  /** Whether it is this player who must move. */
  warn: boolean;
}

export function Countdown({ deadline, seconds, warn }: CountdownProps): JSX.Element {
  const [now, setNow] = useState(serviceTime);
  useEffect(() => {
    const timer = setInterval(() => setNow(serviceTime()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(seconds, Math.max(0, (Date.parse(deadline) - now) / 1000));
  const short = left <= WARNING_SECONDS;
  return (
    <>
      <span class={short ? 'countdown short' : 'countdown'} role="timer" style={{ '--left': left / seconds }}>
        <span aria-hidden="true">{Math.ceil(left)}</span>
        <span class="spoken">{t('table.secondsLeft', { seconds: Math.ceil(left) })}</span>
      </span>
      <span class="spoken" aria-live="assertive">
        {warn && short && t('table.timeNearlyUp')}
      </span>
    </>
  );
}
