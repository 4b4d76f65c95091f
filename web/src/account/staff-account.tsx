import type { CurrentKey } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Facts } from '../shell/facts.js';
import { SignOut } from './sign-out.js';
import type { Visitor } from './visitor.js';

interface StaffAccountProps {
  visitor: Visitor;
  ownKey: CurrentKey;
  onChange: () => void;
}

export function StaffAccount({ ownKey, ...props }: StaffAccountProps): JSX.Element {
  return (
    <div class="panel account">
      <h1>{ownKey.name}</h1>
      <p>
        {ownKey.scopes.includes('read') && 'You can watch every game and read every round. '}
        The key is kept until this tab is closed.
      </p>
      <Facts facts={[['Scopes', ownKey.scopes.join(', ')]]} />
      <SignOut {...props} />
    </div>
  );
}
