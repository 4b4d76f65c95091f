import type { JSX } from 'preact';
import { EntryForm } from '../account/entry-form.js';
import { signInAsStaff } from '../account/visitor.js';
import type { PageProps } from '../shell/app.js';

export function OfficePage({ onVisitorChange }: PageProps): JSX.Element {
  return (
    <div class="panel account">
      <h1>Back office</h1>
      <EntryForm
        secret
        label="Staff key"
        button="Sign in"
        enter={signInAsStaff}
        onEntered={onVisitorChange}
      />
    </div>
  );
}
