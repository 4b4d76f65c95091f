import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Chip } from '../cards/chip.js';
import { shortStakeName, stakeName } from '../words/names.js';
import { compactChips, labelledChips } from '../words/numbers.js';
import type { BetSlip } from './use-bet-slip.js';
import { handsPerSeat } from './wagers.js';

export function BettingSpots({
  seat,
  table,
  slip,
}: {
  seat: number;
  table: Table;
  slip: BetSlip;
}): JSX.Element {
  const wager = slip.wagers.find((candidate) => candidate.seat === seat);
  const label = (name: string, amount = 0): string => `Seat ${seat}: ${name} ${labelledChips(amount)}`;
  const twoHands = wager && handsPerSeat(table) > 1;
  return (
    <div class="spots">
      <button
        class="circle"
        aria-label={label('bet', wager?.amount) + (twoHands ? ' ×2' : '')}
        onClick={() => slip.place(seat, 'main')}
      >
        {wager ? <Chip amount={wager.amount} /> : '+'}
        {twoHands && <span class="tag twice">×2</span>}
      </button>
      {wager && table.sideBets.length > 0 && (
        <div class="side-spots">
          {table.sideBets.map((type) => {
            const amount = wager.sideBets[type];
            return (
              <button
                key={type}
                class={amount ? 'primary' : undefined}
                aria-label={label(stakeName(type), amount)}
                onClick={() => slip.place(seat, type)}
              >
                {shortStakeName(type)} {amount && <b>{compactChips(amount)}</b>}
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
