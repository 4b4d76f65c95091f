import type { JSX } from 'preact';
import { Facts } from '../shell/facts.js';
import { goTo } from '../shell/route.js';
import { EntryForm } from './entry-form.js';
import { signInAsStaff, signOut, type Visitor } from './visitor.js';

export function AccountPage({ visitor, onChange }: { visitor: Visitor; onChange: () => void }): JSX.Element {
  const { player, client } = visitor;
  const leave = (): void => {
    signOut(visitor);
    onChange();
    goTo('#/');
  };
  const audit = (): void => {
    onChange();
    goTo('#/history');
  };
  return (
    <div class="panel account">
      <h1>{player?.name ?? 'Auditor'}</h1>
      {player ? (
        <>
          <Facts facts={[['Player id', <code>{player.id}</code>]]} />
          {!visitor.launched && (
            <>
              <p>Your token is the only way back to this player. Copy it before you sign out.</p>
              <details>
                <summary>Show my token</summary>
                <code>{client.token}</code>
              </details>
              <EntryForm
                secret
                label="Auditor’s key"
                button="Audit"
                enter={signInAsStaff}
                onEntered={audit}
              />
            </>
          )}
        </>
      ) : (
        <p>You can watch every game and read every round. The key is kept until this tab is closed.</p>
      )}
      <button onClick={leave}>Sign out</button>
    </div>
  );
}
