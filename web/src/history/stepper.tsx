import type { ComponentChildren, JSX } from 'preact';

interface StepperProps {
  /** From 1 to `count`. */
  step: number;
  count: number;
  onStep: (step: number) => void;
  /** What happens in this step. */
  children: ComponentChildren;
}

/** The buttons come before all that changes size, so they stay under the finger. */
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
        {stepButton('Start', 1)}
        {stepButton('Back', step - 1)}
        {stepButton('Next', step + 1)}
        {stepButton('End', count)}
        <input
          type="range"
          aria-label="Step"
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
