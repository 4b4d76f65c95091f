import type { BlackjackClient, Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { PassingNotice } from '../shell/notice.js';
import { useRefreshed } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { chips, localTime } from '../words/numbers.js';

const REFRESH_MS = 3000;
/** The service refills play chips below this. */
export const REFILL_BELOW = 1000;

export const WHERE_CHIPS_COME_FROM =
  'Chips come from the operator who gave you this account. Deposit there, and they appear here.';

interface BalanceProps {
  sandbox: boolean;
  tournamentId?: string | null;
  amount: number;
}

export function Balance({ sandbox, tournamentId, amount }: BalanceProps): JSX.Element {
  return (
    <p class="balance">
      {tournamentId ? 'Tournament chips' : sandbox ? 'Play chips' : 'Chips'} <strong>{chips(amount)}</strong>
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
        Refill play chips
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

function closureText({ restrictions }: Player): string {
  const ends = restrictions.map(({ until }) => until);
  return `Your account is closed to play${ends.includes(null) ? '' : ` until ${localTime(ends.sort().at(-1)!)}`}.`;
}

interface StandingProps {
  client: BlackjackClient;
  player?: Player;
  reload: () => void;
}

/** The balance away from the table, and whatever stands between the player and a bet. */
export function Standing({ client, player, reload }: StandingProps): JSX.Element {
  if (!player) return <div class="row standing" />;
  const { sandbox, balance, openStakes, restrictions, walletId } = player;
  const mayPlay = restrictions.length === 0;
  const needsChips = mayPlay && !walletId && openStakes === 0 && balance < (sandbox ? REFILL_BELOW : 1);
  return (
    <div class="row standing">
      <Balance sandbox={sandbox} amount={balance} />
      {openStakes > 0 && <span class="quiet">and {chips(openStakes)} on the table</span>}
      {needsChips &&
        (sandbox ? (
          <Refill client={client} onDone={reload} />
        ) : (
          <span class="quiet">{WHERE_CHIPS_COME_FROM}</span>
        ))}
      {!mayPlay && <p class="notice">{closureText(player)}</p>}
    </div>
  );
}
