import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { costOfBets } from '../../../src/core/engine/movements.js';
import { Chip } from '../cards/chip.js';
import { chips, labelledChips } from '../words/numbers.js';
import { KeyButton } from './key-button.js';
import type { BetSlip } from './use-bet-slip.js';
import { denominations } from './wagers.js';

interface BetControlsProps {
  table: Table;
  slip: BetSlip;
  verb: string;
  busy: boolean;
  onBet: () => void;
}

export function BetControls({ table, slip, verb, busy, onBet }: BetControlsProps): JSX.Element {
  const cost = costOfBets(table.rules, slip.wagers);
  return (
    <div class="buttons">
      <div class="rack" role="group" aria-label="Chips">
        {denominations(table).map((value, index) => (
          <button
            key={value}
            aria-label={`Chip of ${labelledChips(value)}`}
            aria-pressed={value === slip.chip}
            aria-keyshortcuts={`${index + 1}`}
            onClick={() => slip.pickChip(value)}
          >
            <Chip amount={value} />
          </button>
        ))}
      </div>
      <KeyButton shortcut="U" enabled={!busy} onPress={slip.undo}>
        Undo
      </KeyButton>
      <KeyButton shortcut="C" enabled={!busy && cost > 0} onPress={slip.clear}>
        Clear
      </KeyButton>
      <KeyButton shortcut="B" primary enabled={!busy && cost > 0} onPress={onBet}>
        {verb} {cost > 0 && chips(cost)}
      </KeyButton>
    </div>
  );
}
