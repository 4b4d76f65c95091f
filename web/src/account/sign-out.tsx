import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { goTo } from '../shell/route.js';
import { t } from '../words/language.js';
import { signOut, type Visitor } from './visitor.js';

/** It asks first where this browser may hold the only copy of a token. */
export function SignOut({ visitor, onChange }: { visitor: Visitor; onChange: () => void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const leave = (): void => {
    signOut(visitor);
    onChange();
    goTo('#/');
  };
  const hasOtherWayBack = !visitor.player || visitor.launched;
  return (
    <>
      <div class="row">
        <button onClick={hasOtherWayBack ? leave : () => setAsking(true)}>{t('account.signOut')}</button>
      </div>
      {asking && (
        <>
          <p role="alert">{t('account.signOutWarning')}</p>
          <code class="token">{visitor.client.token}</code>
          <div class="row">
            <button class="primary" onClick={() => setAsking(false)}>
              {t('account.staySignedIn')}
            </button>
            <button onClick={leave}>{t('account.signOutAnyway')}</button>
          </div>
        </>
      )}
    </>
  );
}
