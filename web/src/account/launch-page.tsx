import { isProblem, type Session } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { hasStake, listOwnGames } from '../lobby/own-games.js';
import { privateSession } from '../lobby/private-session.js';
import { tellReady } from '../shell/host.js';
import { WhenLoaded } from '../shell/notice.js';
import { connect } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { type Launch, redeem } from './launch.js';
import { LaunchEnded } from './launch-ended.js';
import { forgetStaffKey } from './visitor.js';

/** A round that holds the player's chips comes before the table that the launch names. */
async function firstGame({ token, tableId }: Launch): Promise<Session | null> {
  const client = connect(token);
  const [player, games] = await Promise.all([client.me(), listOwnGames(client)]);
  const staked = games.filter((game) => hasStake(game, player.id));
  // A shared table's timer runs out soonest.
  const underWay =
    staked.find(({ shared }) => shared) ?? staked.find((game) => game.tableId === tableId) ?? staked.at(0);
  // If the table cannot be opened, the lobby tells why when the player tries.
  return underWay ?? (tableId === null ? null : privateSession(client, tableId).catch(() => null));
}

/** Where an operator's link arrives. It signs the player in, and leaves no code in the browser's history. */
export function LaunchPage({ code }: { code: string }): JSX.Element {
  const arrival = useLoaded(code, async () => {
    const launch = await redeem(code);
    if (!launch) {
      tellReady();
      return 'used';
    }
    forgetStaffKey();
    const game = await firstGame(launch).catch((error: unknown) => {
      // The next page says that the token has ended.
      if (isProblem(error, 'unauthorized')) return null;
      throw error;
    });
    location.replace(game ? `#/play/${game.id}` : '#/');
    return 'arrived';
  });
  return (
    <WhenLoaded loaded={arrival}>
      {(outcome) => outcome === 'used' && <LaunchEnded why={t('account.launchUsed')} />}
    </WhenLoaded>
  );
}
