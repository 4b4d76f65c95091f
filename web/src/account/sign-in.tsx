import './account.css';
import type { JSX } from 'preact';
import { PlayingCard } from '../cards/playing-card.js';
import { EntryForm } from './entry-form.js';
import { SignedOutNotice } from './signed-out-notice.js';
import { signInAsPlayer, signInAsStaff, signUp } from './visitor.js';

export function SignIn({ onSignedIn }: { onSignedIn: () => void }): JSX.Element {
  return (
    <div class="welcome">
      <div class="welcome-felt baize">
        <div class="fan" aria-hidden="true">
          {['TC', 'JD', 'QS', 'KH', 'AS'].map((card) => (
            <PlayingCard key={card} card={card} />
          ))}
        </div>
        <h1>Take a seat</h1>
        <p>Every shoe is sealed before you bet, and you can check any hand in your own browser.</p>
      </div>
      <div class="panel">
        <SignedOutNotice />
        <h2>New here</h2>
        <EntryForm label="Your name" button="Start with play chips" enter={signUp} onEntered={onSignedIn} />
        <h2>Have a token or key</h2>
        <EntryForm
          secret
          label="Player’s token"
          button="Sign in"
          enter={signInAsPlayer}
          onEntered={onSignedIn}
        />
        <EntryForm secret label="Auditor’s key" button="Audit" enter={signInAsStaff} onEntered={onSignedIn} />
      </div>
    </div>
  );
}
