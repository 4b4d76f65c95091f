import type { SideBetType, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Chip } from '../cards/chip.js';
import { STAKE_NAMES } from '../words/names.js';
import { compactChips, labelledChips } from '../words/numbers.js';
import type { BetSlip } from './use-bet-slip.js';

const SHORT_NAMES: Record<SideBetType, string> = {
  perfectPairs: 'Pairs',
  twentyOnePlusThree: '21+3',
  luckyLucky: 'Lucky',
};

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
  return (
    <div class="spots">
      <button
        class="circle"
        aria-label={label('bet', wager?.amount)}
        onClick={() => slip.place(seat, 'main')}
      >
        {wager ? <Chip amount={wager.amount} /> : '+'}
      </button>
      {wager && table.sideBets.length > 0 && (
        <div class="side-spots">
          {table.sideBets.map((type) => {
            const amount = wager.sideBets[type];
            return (
              <button
                key={type}
                class={amount ? 'primary' : undefined}
                aria-label={label(STAKE_NAMES[type], amount)}
                onClick={() => slip.place(seat, type)}
              >
                {SHORT_NAMES[type]} {amount && <b>{compactChips(amount)}</b>}
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
