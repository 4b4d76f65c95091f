import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { costOfBets } from '../../../src/core/engine/movements.js';
import { Chip } from '../cards/chip.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { KeyButton } from './key-button.js';
import { chipLabel, denominations } from './rack.js';
import type { BetSlip } from './use-bet-slip.js';

const FAULT_ID = 'typed-bet-fault';
const LONGEST_TYPED = 40;

interface BetControlsProps {
  table: Table;
  slip: BetSlip;
  shared: boolean;
  busy: boolean;
  onBet: () => void;
}

function Rack({ table, slip }: Pick<BetControlsProps, 'table' | 'slip'>): JSX.Element {
  const money = useMoney();
  return (
    <div class="rack" role="group" aria-label={t('table.chips')}>
      {denominations(table, money).map((value, index) => (
        <button
          key={value}
          aria-label={t('table.chipOf', { amount: chipLabel(value, money) })}
          aria-pressed={value === slip.chip}
          aria-keyshortcuts={`${index + 1}`}
          onClick={() => slip.pickChip(value)}
        >
          <Chip amount={value} />
        </button>
      ))}
    </div>
  );
}

export function BetControls({ table, slip, shared, busy, onBet }: BetControlsProps): JSX.Element {
  const money = useMoney();
  const field = useRef<HTMLInputElement>(null);
  // Every amount is too small after its first digit, so a fault waits until the typing is over.
  const [isTyping, setTyping] = useState(false);
  const fault = isTyping ? null : slip.fault;
  const cost = slip.fault ? 0 : costOfBets(table.rules, slip.wagers);
  const hasOtherBets = slip.wagers.some(({ seat }) => seat !== slip.typingSeat);
  const label = hasOtherBets ? t('table.betAmountOnSeat', { seat: slip.typingSeat }) : t('table.betAmount');

  const endTyping = (): void => {
    setTyping(false);
    slip.endTyping();
  };
  // Enter stakes nothing. It leads to the button that names the sum, where the shortcuts work again.
  const confirm = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    setTyping(false);
    if (!slip.fault) field.current?.parentElement?.querySelector<HTMLElement>('.primary')?.focus();
  };

  return (
    <>
      <div class="buttons bet-buttons">
        <Rack table={table} slip={slip} />
        <input
          ref={field}
          class="typed-bet"
          type="text"
          inputMode={money.decimals > 0 ? 'decimal' : 'numeric'}
          enterKeyHint="done"
          autocomplete="off"
          maxLength={LONGEST_TYPED}
          aria-label={label}
          title={label}
          placeholder={t('table.amount')}
          aria-invalid={fault !== null}
          aria-describedby={fault ? FAULT_ID : undefined}
          value={slip.typed}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => {
            setTyping(true);
            slip.type(event.currentTarget.value);
          }}
          onKeyDown={confirm}
          onBlur={endTyping}
        />
        <KeyButton shortcut="U" enabled={!busy} onPress={slip.undo}>
          {t('table.undo')}
        </KeyButton>
        <KeyButton shortcut="C" enabled={!busy && (cost > 0 || slip.fault !== null)} onPress={slip.clear}>
          {t('table.clear')}
        </KeyButton>
        <KeyButton
          shortcut="B"
          primary
          enabled={!busy && (cost > 0 || slip.fault !== null)}
          onPress={slip.fault ? () => field.current?.focus() : onBet}
        >
          {t(shared ? 'table.bet' : 'table.deal', { amount: cost > 0 ? money.text(cost) : '' }).trim()}
        </KeyButton>
      </div>
      {fault && (
        <p id={FAULT_ID} class="notice" role="alert">
          {fault.message}
        </p>
      )}
    </>
  );
}
