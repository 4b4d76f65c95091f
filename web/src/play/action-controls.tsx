import type { Action, Advice, BlackjackClient, Rules, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { ACTION_NAMES } from '../words/names.js';
import { signedPercent } from '../words/numbers.js';
import { KeyButton } from './key-button.js';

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
function usualActions({ doubleOn, maxHands, surrender }: Rules): Action[] {
  const offered = { double: doubleOn !== 'none', split: maxHands > 1, surrender: surrender !== 'none' };
  return ['hit', 'stand', ...(['double', 'split', 'surrender'] as const).filter((action) => offered[action])];
}

function Hint({ advice: { best, ev } }: { advice: Advice }): JSX.Element {
  const values = (Object.entries(ev) as [Action, number][]).sort(([, a], [, b]) => b - a);
  return (
    <>
      <strong>Best: {ACTION_NAMES[best]}.</strong> Expected gain on your bet:{' '}
      {values.map(([action, value]) => `${ACTION_NAMES[action]}\u00a0${signedPercent(value, 1)}`).join(', ')}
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
  const legal = caughtUp ? session.legalActions : [];
  const offered = legal.length > 0 && session.round?.phase !== 'playing' ? legal : usualActions(table.rules);
  const decision = `${session.round?.id} ${session.round?.events.length}`;
  const [hint, setHint] = useState<{ decision: string; advice: Advice }>();
  const advice = hint?.decision === decision ? hint.advice : undefined;
  const asking = useTask();
  const ask = (): void =>
    asking.run(async () => setHint({ decision, advice: await client.advice(session.id) }));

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
            {ACTION_NAMES[action]}
          </KeyButton>
        ))}
        {table.advice && (
          <KeyButton shortcut="?" enabled={!busy && legal.length > 0} onPress={ask}>
            Hint
          </KeyButton>
        )}
      </div>
      <p class="hint" aria-live="polite">
        {advice && <Hint advice={advice} />}
      </p>
      <ErrorNotice error={asking.error} />
    </>
  );
}
