import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Chip } from '../cards/chip.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { shortStakeName, stakeName } from '../words/names.js';
import { chipLabel } from './rack.js';
import type { BetSlip } from './use-bet-slip.js';
import { handsPerSeat, type Spot, wagerOn } from './wagers.js';

interface BettingSpotsProps {
  seat: number;
  table: Table;
  slip: BetSlip;
  /** The round does not wait for the player there, so a chip that was not sent must not pass for a bet. */
  shared: boolean;
  enabled: boolean;
}

export function BettingSpots({ seat, table, slip, shared, enabled }: BettingSpotsProps): JSX.Element {
  const money = useMoney();
  const wager = wagerOn(slip.wagers, seat);
  const twoHands = wager !== undefined && handsPerSeat(table) > 1;
  const unsent = wager !== undefined && shared;
  const press = (spot: Spot) => () => enabled && slip.place(seat, spot);
  return (
    <div class={unsent ? 'spots unsent' : 'spots'}>
      <button
        class="circle"
        aria-label={t('table.betSpot', {
          seat,
          amount: chipLabel(wager?.amount ?? 0, money),
          twoHands,
          unsent,
        })}
        aria-disabled={!enabled}
        onClick={press('main')}
      >
        {wager ? <Chip amount={wager.amount} /> : '+'}
        {twoHands && <span class="tag twice">×2</span>}
      </button>
      {unsent && (
        <span class="tag unsent-tag" aria-hidden="true">
          {t('table.unsent')}
        </span>
      )}
      {wager && table.sideBets.length > 0 && (
        <div class="side-spots">
          {table.sideBets.map((type) => {
            const amount = wager.sideBets[type];
            return (
              <button
                key={type}
                class={amount ? 'primary' : undefined}
                aria-label={t('table.sideSpot', {
                  seat,
                  name: stakeName(type),
                  amount: chipLabel(amount ?? 0, money),
                })}
                aria-disabled={!enabled}
                onClick={press(type)}
              >
                {shortStakeName(type)} {amount && <b>{money.face(amount)}</b>}
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
