import type { JSX } from 'preact';
import { withFields } from '../shell/form.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { t } from '../words/language.js';
import { forgetLaunch } from './launch.js';
import { SignedInElsewhere } from './visitor.js';

interface EntryFormProps {
  label: string;
  button: string;
  secret?: boolean;
  enter: (typed: string) => Promise<void>;
  onEntered: () => void;
}

/** One field and its button: a name, a token or a key. */
export function EntryForm({ label, button, secret, enter, onEntered }: EntryFormProps): JSX.Element {
  const task = useTask();
  const submit = withFields(({ typed }) => task.run(() => enter(typed).then(onEntered)));
  const goOn = (): void => {
    forgetLaunch();
    onEntered();
  };
  return (
    <form class="entry" onSubmit={submit}>
      <label>
        {label}
        {secret ? (
          <input name="typed" type="password" required pattern=".*\S.*" autocomplete="off" />
        ) : (
          <input name="typed" required pattern=".*\S.*" maxLength={100} autocomplete="nickname" />
        )}
      </label>
      <button class={secret ? undefined : 'primary'} aria-disabled={task.busy}>
        {button}
      </button>
      <ErrorNotice error={task.error} />
      {task.error instanceof SignedInElsewhere && (
        <button type="button" onClick={goOn}>
          {t('account.continueAs', { name: task.error.playerName })}
        </button>
      )}
    </form>
  );
}
