import type { Problem } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { useSeen } from './use-seen.js';

interface RealityCheckProps {
  due: Problem;
  onPlayOn: () => void;
}

/** It has no shortcut, and ignores a press that was meant for the bet which it replaces. */
export function RealityCheck({ due, onPlayOn }: RealityCheckProps): JSX.Element {
  const money = useMoney();
  const { minutes = 0, wagered = 0, net = 0, requestId } = due;
  const isSeen = useSeen(requestId);
  return (
    <div class="notice reality-check" role="alert">
      <p>
        {t('table.realityCheck', {
          minutes,
          wagered: money.text(wagered),
          result: net === 0 ? 'even' : net > 0 ? 'won' : 'lost',
          amount: money.text(Math.abs(net)),
        })}
      </p>
      <button aria-disabled={!isSeen} onClick={() => isSeen && onPlayOn()}>
        {t('table.keepPlaying')}
      </button>
      <a href="#/account">{t('table.takeABreak')}</a>
    </div>
  );
}
