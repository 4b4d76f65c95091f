import type { JSX } from 'preact';
import { whySignedOut } from './visitor.js';

export function SignedOutNotice(): JSX.Element | null {
  const reason = whySignedOut();
  if (!reason) return null;
  return (
    <p class="notice" role="alert">
      {reason}
    </p>
  );
}
