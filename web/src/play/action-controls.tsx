import type { Action, Advice, BlackjackClient, Rules, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { sceneAfter } from '../felt/scene.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { actionName } from '../words/names.js';
import { signedPercent } from '../words/numbers.js';
import { givesAdvice } from './coach.js';
import { KeyButton } from './key-button.js';
import { shortfallText } from './shortfall.js';

const SHORTCUTS: Record<Action, string> = {
  hit: 'H',
  stand: 'S',
  double: 'D',
  split: 'P',
  surrender: 'R',
  'decline-surrender': 'N',
  insurance: 'I',
  'even-money': 'E',
  'decline-insurance': 'N',
  rescue: 'R',
  switch: 'W',
  'decline-switch': 'N',
};

/** These keep their places from turn to turn, so that a button never moves under a finger. */
function usualActions({ variant, doubleOn, maxHands, surrender }: Rules, legal: Action[]): Action[] {
  const actions: Action[] = ['hit', 'stand'];
  if (doubleOn !== 'none') actions.push('double');
  if (maxHands > 1) actions.push('split');
  // No hand can be both surrendered and rescued, so the two share a place.
  if (surrender !== 'none') actions.push(legal.includes('rescue') ? 'rescue' : 'surrender');
  else if (variant === 'spanish-21' && doubleOn !== 'none') actions.push('rescue');
  return actions;
}

/** What an action is called at this decision. */
function nameOf(action: Action, { costs, round }: Session): string {
  if ((action === 'double' || action === 'split') && costs[action] === 0) return t(`table.free-${action}`);
  if (action !== 'double' || !costs.double || !round?.turn) return actionName(action);
  const { seat, hand } = round.turn;
  const { hands } = sceneAfter(round.events).seats.get(seat)!;
  return hands.some(({ id, doubles }) => id === hand && doubles > 0)
    ? t('table.redouble')
    : actionName(action);
}

function Hint({ advice: { best, ev }, session }: { advice: Advice; session: Session }): JSX.Element {
  const gains = (Object.entries(ev) as [Action, number][])
    .sort(([, a], [, b]) => b - a)
    .map(([action, value]) => `${nameOf(action, session)}\u00a0${signedPercent(value, 1)}`);
  return (
    <>
      <strong>{t('table.best', { action: nameOf(best, session) })}</strong>{' '}
      {t('table.expectedGains', { gains: gains.join(', ') })}
    </>
  );
}

interface ActionControlsProps {
  client: BlackjackClient;
  table: Table;
  session: Session;
  /** False while cards are being dealt. */
  caughtUp: boolean;
  busy: boolean;
  onAct: (action: Action) => void;
}

export function ActionControls({
  client,
  table,
  session,
  caughtUp,
  busy,
  onAct,
}: ActionControlsProps): JSX.Element {
  const money = useMoney();
  const legal = caughtUp ? session.legalActions : [];
  const offered =
    legal.length > 0 && session.round?.phase !== 'playing' ? legal : usualActions(table.rules, legal);
  const decision = `${session.round?.id} ${session.round?.events.length}`;
  const [hint, setHint] = useState<{ decision: string; advice?: Advice }>();
  const advice = hint?.decision === decision ? hint.advice : undefined;
  const asking = useTask();
  const ask = (): void =>
    asking.run(async () => {
      setHint({ decision });
      setHint({ decision, advice: await client.advice(session.id) });
    });

  return (
    <>
      <div class="buttons">
        {offered.map((action) => (
          <KeyButton
            key={action}
            shortcut={SHORTCUTS[action]}
            enabled={!busy && legal.includes(action)}
            primary={advice?.best === action}
            onPress={() => onAct(action)}
          >
            {caughtUp ? nameOf(action, session) : actionName(action)}
          </KeyButton>
        ))}
        {givesAdvice(table, session) && (
          <KeyButton shortcut="?" enabled={!busy && legal.length > 0} onPress={ask}>
            {t('table.hint')}
          </KeyButton>
        )}
      </div>
      <p class="hint news" aria-live="polite">
        {caughtUp && session.round?.phase === 'playing' && shortfallText(session, money)}
      </p>
      <p class="hint" aria-live="polite">
        {advice && <Hint advice={advice} session={session} />}
      </p>
      <ErrorNotice error={hint?.decision === decision && asking.error} />
    </>
  );
}
