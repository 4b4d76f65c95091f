import type { JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { SYSTEMS } from '../../../src/core/analysis/counting/systems.js';
import { withFields } from '../shell/form.js';
import { ErrorNotice } from '../shell/notice.js';
import { t } from '../words/language.js';
import { countText, readCount, requireCount } from './count-text.js';
import type { Answer, Count } from './count.js';
import type { Choices } from './training.js';

/** A phone's keypad of digits has no minus, so this takes text, and has buttons that spare the keyboard. */
function CountField({ kind, step }: { kind: 'running' | 'true'; step: number }): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState('');
  const add = (amount: number): void => setTyped((known) => countText((readCount(known) ?? 0) + amount));
  return (
    <div class="count-field">
      <label for={id}>{t(`trainer.${kind}Count`)}</label>
      <button type="button" tabIndex={-1} aria-label={t('trainer.less')} onClick={() => add(-step)}>
        −
      </button>
      <input
        id={id}
        name={kind}
        type="text"
        autocomplete="off"
        maxLength={12}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="button" tabIndex={-1} aria-label={t('trainer.more')} onClick={() => add(step)}>
        +
      </button>
    </div>
  );
}

interface QuestionProps {
  choices: Choices;
  count: Count;
  onAnswer: (answer: Answer) => void;
}

export function Question({
  choices: { system, asksTrueCount },
  count,
  onAnswer,
}: QuestionProps): JSX.Element {
  const [error, setError] = useState<unknown>(null);
  const form = useRef<HTMLFormElement>(null);
  // On a touch screen, the keyboard would cover cards that are still to be counted.
  useEffect(() => {
    if (!matchMedia('(pointer: coarse)').matches)
      form.current?.querySelector('input')?.focus({ preventScroll: true });
  }, []);
  const answer = (fields: Record<string, string>): void => {
    try {
      const running = requireCount(fields.running, 'running');
      onAnswer({ running, trueCount: asksTrueCount ? requireCount(fields.true, 'true') : undefined });
    } catch (fault) {
      setError(fault);
    }
  };
  const forget = (): void => setError(null);
  return (
    <form class="count-question" ref={form} onSubmit={withFields(answer)} onInput={forget} onClick={forget}>
      <ErrorNotice error={error} />
      <CountField kind="running" step={SYSTEMS[system].every(Number.isInteger) ? 1 : 0.5} />
      {asksTrueCount && (
        <>
          <CountField kind="true" step={1} />
          <p>{t('trainer.decksLeft', { decks: count.decksLeft, cards: count.cardsLeft })}</p>
        </>
      )}
      <button class="primary">{t('trainer.check')}</button>
    </form>
  );
}
