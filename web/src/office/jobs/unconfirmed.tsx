import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { utcTime } from '../../words/numbers.js';
import { useDesk } from '../desk.js';
import { askedText } from '../forms/field-words.js';
import { ErrandDialog, useSending } from './errand-dialog.js';
import { type Intent, isSafeToResend, resolve, unconfirmed } from './intents.js';

export function IntentText({ intent: { at, by, writes } }: { intent: Intent }): JSX.Element {
  const { ownKey } = useDesk();
  return (
    <span>
      {writes.map(askedText).join(', then ')}. Sent <time>{utcTime(at)}</time>
      {by !== ownKey.id && ', with another staff key'}.
    </span>
  );
}

function ResendDialog({ intent, onClose }: { intent: Intent; onClose: () => void }): JSX.Element {
  const sending = useSending(intent.title, intent);
  const resend = (event?: Event): void => {
    event?.preventDefault();
    sending.task.run(() => sending.send(intent.writes.at(-1)!));
  };
  useEffect(resend, []);
  return (
    <ErrandDialog
      title={intent.title}
      sending={sending}
      sendText="Send again"
      onSubmit={resend}
      onClose={onClose}
    >
      <p>
        <IntentText intent={intent} />
      </p>
    </ErrandDialog>
  );
}

function Choices({ intent, onResend }: { intent: Intent; onResend: () => void }): JSX.Element {
  const { refresh } = useDesk();
  const [asking, setAsking] = useState(false);
  const discard = (): void => {
    resolve(intent.key);
    refresh();
  };
  if (asking)
    return (
      <div class="row">
        <span role="alert">This undoes nothing. Have you seen in the log whether it was done?</span>
        <button onClick={() => setAsking(false)}>Keep it</button>
        <button onClick={discard}>I have looked: discard it</button>
      </div>
    );
  return (
    <div class="row">
      {isSafeToResend(intent) ? (
        <button onClick={onResend}>Send again</button>
      ) : (
        <span>Too old to send again.</span>
      )}
      <button onClick={() => setAsking(true)}>Discard</button>
    </div>
  );
}

/** What this browser sent and nobody has seen the outcome of. It heads every page of the office. */
export function Unconfirmed(): JSX.Element {
  const [resending, setResending] = useState<Intent | null>(null);
  const [, redraw] = useState({});
  useEffect(() => {
    const onOtherTab = (): void => redraw({});
    addEventListener('storage', onOtherTab);
    return () => removeEventListener('storage', onOtherTab);
  }, []);
  const intents = unconfirmed();
  return (
    <>
      {intents.length > 0 && (
        <section class="panel unconfirmed" aria-label="Not confirmed">
          <h2>Not confirmed</h2>
          <p>
            No answer was seen, so each of these may or may not have been done. Sending one again does it if
            it was not, and otherwise only shows its outcome.
          </p>
          <ul>
            {intents.map((intent) => (
              <li key={intent.key}>
                <p>
                  <a href={intent.address}>{intent.title}</a>
                  <br />
                  <IntentText intent={intent} />
                </p>
                <Choices intent={intent} onResend={() => setResending(intent)} />
              </li>
            ))}
          </ul>
        </section>
      )}
      {resending && <ResendDialog intent={resending} onClose={() => setResending(null)} />}
    </>
  );
}
