import type { BlackjackClient, Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { isFramed, tellHost } from '../shell/host.js';
import { PassingNotice } from '../shell/notice.js';
import { useRefreshed } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { restrictionText } from '../words/errors.js';
import { t, type TextKey } from '../words/language.js';
import { Money } from '../words/money.js';
import { useMoney } from '../words/money-context.js';

const REFRESH_MS = 3000;
/** The service refills play chips below this. */
export const REFILL_BELOW = 1000;

/** The service gives 0 for a wallet that has never answered. */
export const isBalanceKnown = ({ walletSilent, balance }: Player): boolean => !walletSilent || balance > 0;

interface BalanceProps {
  sandbox: boolean;
  tournamentId?: string | null;
  /** Null while a wallet has not told it. */
  amount: number | null;
}

export function Balance({ sandbox, tournamentId, amount }: BalanceProps): JSX.Element {
  const money = new Money({ currency: useMoney().currency, sandbox, tournamentId });
  let name: TextKey = money.currency ? 'account.money' : 'account.chips';
  if (sandbox) name = 'account.playChips';
  if (tournamentId) name = 'account.tournamentChips';
  return (
    <p class="balance">
      {t(name)} {amount === null ? t('account.balanceUnknown') : <strong>{money.text(amount)}</strong>}
    </p>
  );
}

export function Refill({ client, onDone }: { client: BlackjackClient; onDone?: () => void }): JSX.Element {
  const task = useTask();
  return (
    <>
      <button
        class="primary"
        aria-disabled={task.busy}
        onClick={() => task.run(() => client.refill().then(onDone))}
      >
        {t('account.refill')}
      </button>
      <PassingNotice error={task.error} />
    </>
  );
}

/** The player as it is now, since chips can move in another tab or at the operator's. */
export function useFreshPlayer(client: BlackjackClient): { player?: Player; reload: () => void } {
  const { value, reload } = useRefreshed('player', REFRESH_MS, () => client.me());
  return { player: value, reload };
}

export function closureText({ restrictions }: Pick<Player, 'restrictions'>): string {
  const ends = restrictions.map(({ until }) => until);
  return restrictionText(ends.includes(null) ? null : ends.sort().at(-1));
}

interface StandingProps {
  client: BlackjackClient;
  player?: Player;
  reload: () => void;
}

function Cashier(): JSX.Element {
  const ask = (): void => tellHost({ type: 'cashier' });
  useEffect(ask, []);
  if (!isFramed) return <span class="quiet">{t('account.whereChipsComeFrom')}</span>;
  return (
    <button class="primary" onClick={ask}>
      {t('lobby.cashier')}
    </button>
  );
}

/** The balance away from the table, and whatever stands between the player and a bet. */
export function Standing({ client, player, reload }: StandingProps): JSX.Element {
  const money = useMoney();
  const known = player && isBalanceKnown(player) ? player.balance : null;
  useLayoutEffect(() => {
    if (known !== null) tellHost({ type: 'balance', balance: known, currency: money.currency });
  }, [known]);
  if (!player) return <div class="row standing" />;
  const { sandbox, openStakes, restrictions, walletId } = player;
  const mayPlay = restrictions.length === 0;
  const needsChips = mayPlay && openStakes === 0 && known !== null && known < (sandbox ? REFILL_BELOW : 1);
  return (
    <div class="row standing">
      <Balance sandbox={sandbox} amount={known} />
      {openStakes > 0 && (
        <span class="quiet">{t('account.atStake', { amount: money.text(openStakes) })}</span>
      )}
      {needsChips && sandbox && <Refill client={client} onDone={reload} />}
      {needsChips && !sandbox && (isFramed || !walletId) && <Cashier />}
      {!mayPlay && <p class="notice">{closureText(player)}</p>}
    </div>
  );
}
