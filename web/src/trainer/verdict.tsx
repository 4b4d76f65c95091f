import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSeen } from '../play/use-seen.js';
import { t } from '../words/language.js';
import { countText } from './count-text.js';
import { type Answer, type Count, marksOf } from './count.js';
import type { Training } from './training.js';

interface VerdictProps {
  training: Training;
  answer: Answer;
  count: Count;
  onClose: () => void;
  /** The cards that made the count. */
  children: ComponentChildren;
}

export function Verdict({ training, answer, count, onClose, children }: VerdictProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The second half of a double tap on "Check" must not take the answer away.
  const isSeen = useSeen('verdict');
  const marks = marksOf(answer, count);
  const [runningIsRight, trueIsRight] = marks;
  return (
    <dialog
      class="count-verdict"
      ref={dialog}
      aria-labelledby="verdict"
      aria-describedby="marks"
      onClose={onClose}
    >
      <div class="panel">
        <h2 id="verdict">{t(marks.includes(false) ? 'trainer.wrong' : 'trainer.right')}</h2>
        <div id="marks">
          <p class={runningIsRight ? 'good' : 'bad'}>
            {t('trainer.runningMark', {
              right: runningIsRight,
              count: countText(count.running),
              answer: countText(answer.running),
            })}
          </p>
          {answer.trueCount !== undefined && (
            <p class={trueIsRight ? 'good' : 'bad'}>
              {t('trainer.trueMark', {
                right: trueIsRight,
                count: countText(trueIsRight ? answer.trueCount : count.trueCount),
                answer: countText(answer.trueCount),
                running: countText(count.running),
                decks: count.decksLeft,
              })}
            </p>
          )}
          <p>{t('trainer.score', { right: training.right, asked: training.asked })}</p>
        </div>
        <button class="primary" aria-disabled={!isSeen} onClick={() => isSeen && dialog.current?.close()}>
          {t('trainer.playOn')}
        </button>
        <h3>{t('trainer.cards')}</h3>
        {children}
      </div>
    </dialog>
  );
}
