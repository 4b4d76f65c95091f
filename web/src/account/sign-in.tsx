import './account.css';
import type { JSX } from 'preact';
import { PlayingCard } from '../cards/playing-card.js';
import { isFramed } from '../shell/host.js';
import { t } from '../words/language.js';
import { EntryForm } from './entry-form.js';
import { LaunchEnded } from './launch-ended.js';
import { SignedOutNotice } from './signed-out-notice.js';
import { signInAsPlayer, signInAsStaff, signUp } from './visitor.js';

interface SignInProps {
  onSignedIn: () => void;
}

function TokenForm({ onSignedIn }: SignInProps): JSX.Element {
  const [label, button] = [t('account.playerToken'), t('account.signIn')];
  return <EntryForm secret label={label} button={button} enter={signInAsPlayer} onEntered={onSignedIn} />;
}

export function KeyForm({ onSignedIn }: SignInProps): JSX.Element {
  const [label, button] = [t('account.auditorKey'), t('account.audit')];
  return <EntryForm secret label={label} button={button} enter={signInAsStaff} onEntered={onSignedIn} />;
}

/** An operator's customer is offered neither play chips nor a staff key. */
export function SignInAgain(props: SignInProps): JSX.Element {
  return <LaunchEnded why={t('account.launchEnded')}>{!isFramed && <TokenForm {...props} />}</LaunchEnded>;
}

export function SignIn({ onSignedIn }: SignInProps): JSX.Element {
  return (
    <div class="welcome">
      <div class="welcome-felt baize">
        <div class="fan" aria-hidden="true">
          {['TC', 'JD', 'QS', 'KH', 'AS'].map((card) => (
            <PlayingCard key={card} card={card} />
          ))}
        </div>
        <h1>{t('account.welcome')}</h1>
        <p>{t('account.promise')}</p>
      </div>
      <div class="panel">
        <SignedOutNotice />
        <h2>{t('account.newHere')}</h2>
        <EntryForm
          label={t('account.yourName')}
          button={t('account.start')}
          enter={signUp}
          onEntered={onSignedIn}
        />
        <h2>{t(isFramed ? 'account.haveToken' : 'account.haveCredential')}</h2>
        <TokenForm onSignedIn={onSignedIn} />
        {!isFramed && <KeyForm onSignedIn={onSignedIn} />}
      </div>
    </div>
  );
}
