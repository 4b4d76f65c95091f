import type { Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Facts } from '../shell/facts.js';
import { isFramed } from '../shell/host.js';
import { goTo } from '../shell/route.js';
import { t } from '../words/language.js';
import { Standing, useFreshPlayer } from './balance.js';
import { OwnLimits } from './own-limits.js';
import { SelfExclusion } from './self-exclusion.js';
import { KeyForm } from './sign-in.js';
import { SignOut } from './sign-out.js';
import { StaffAccount } from './staff-account.js';
import type { Visitor } from './visitor.js';

interface AccountProps {
  visitor: Visitor;
  onChange: () => void;
}

function PlayerAccount({ visitor, onChange, player }: AccountProps & { player: Player }): JSX.Element {
  const { client, launched } = visitor;
  const fresh = useFreshPlayer(client);
  const audit = (): void => {
    onChange();
    goTo('#/history');
  };
  return (
    <div class="stack account">
      <div class="panel">
        <h1>{player.name}</h1>
        <Standing client={client} {...fresh} />
        <Facts facts={[[t('account.playerId'), <code>{player.id}</code>]]} />
        {!launched && (
          <details>
            <summary>{t('account.showToken')}</summary>
            <code class="token">{client.token}</code>
          </details>
        )}
        {!launched && !isFramed && <KeyForm onSignedIn={audit} />}
        {/* In a casino's page, signing out is the casino's business. */}
        {!(launched && isFramed) && <SignOut visitor={visitor} onChange={onChange} />}
      </div>
      <OwnLimits client={client} />
      <SelfExclusion client={client} player={fresh.player ?? player} onDone={fresh.reload} />
    </div>
  );
}

export function AccountPage(props: AccountProps): JSX.Element {
  const { player, ownKey } = props.visitor;
  return player ? <PlayerAccount {...props} player={player} /> : <StaffAccount {...props} ownKey={ownKey!} />;
}
