import type { Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Facts } from '../shell/facts.js';
import { goTo } from '../shell/route.js';
import { Standing, useFreshPlayer } from './balance.js';
import { EntryForm } from './entry-form.js';
import { OwnLimits } from './own-limits.js';
import { SelfExclusion } from './self-exclusion.js';
import { SignOut } from './sign-out.js';
import { signInAsStaff, type Visitor } from './visitor.js';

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
        <Facts facts={[['Player id', <code>{player.id}</code>]]} />
        {!launched && (
          <>
            <details>
              <summary>Show my token, to sign in elsewhere</summary>
              <code class="token">{client.token}</code>
            </details>
            <EntryForm secret label="Auditor’s key" button="Audit" enter={signInAsStaff} onEntered={audit} />
          </>
        )}
        <SignOut visitor={visitor} onChange={onChange} />
      </div>
      <OwnLimits client={client} />
      <SelfExclusion client={client} onDone={fresh.reload} />
    </div>
  );
}

export function AccountPage({ visitor, onChange }: AccountProps): JSX.Element {
  if (visitor.player) return <PlayerAccount visitor={visitor} onChange={onChange} player={visitor.player} />;
  return (
    <div class="panel account">
      <h1>Auditor</h1>
      <p>You can watch every game and read every round. The key is kept until this tab is closed.</p>
      <SignOut visitor={visitor} onChange={onChange} />
    </div>
  );
}
