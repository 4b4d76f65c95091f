import type { ComponentChildren, JSX } from 'preact';
import { t } from '../words/language.js';

interface StepperProps {
  /** From 1 to `count`. */
  step: number;
  count: number;
  onStep: (step: number) => void;
  /** What happens in this step. */
  children: ComponentChildren;
}

/** It is fixed to the foot of the screen, with its text above the buttons, so they stay under the finger. */
export function Stepper({ step, count, onStep, children }: StepperProps): JSX.Element {
  const stepButton = (text: string, target: number): JSX.Element => {
    const possible = target !== step && target >= 1 && target <= count;
    return (
      <button aria-disabled={!possible} onClick={() => possible && onStep(target)}>
        {text}
      </button>
    );
  };
  return (
    <div class="stepper">
      <div class="buttons">
        {stepButton(t('history.start'), 1)}
        {stepButton(t('history.back'), step - 1)}
        {stepButton(t('history.next'), step + 1)}
        {stepButton(t('history.end'), count)}
        <input
          type="range"
          aria-label={t('history.step')}
          min={1}
          max={count}
          value={step}
          onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="told" role="status">
        {children}
      </div>
    </div>
  );
}
