import type { BlackjackClient } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ErrorNotice } from '../../shell/notice.js';
import { type Task, useTask } from '../../shell/use-task.js';
import { errorText } from '../../words/errors.js';
import { utcTime } from '../../words/numbers.js';
import { useDesk } from '../desk.js';
import { askedText } from '../forms/field-words.js';
import { inStaffWords, isInDoubt } from '../forms/refusals.js';
import { Errand, markSeen, type Result } from './errand.js';
import type { Intent } from './intents.js';
import { sayOutcome } from './outcomes.js';
import { isTransfer, meanTheSame, type Write } from './write.js';

async function report(client: BlackjackClient, asked: Write, result: Result): Promise<JSX.Element> {
  const { answer, takenFor, earlier } = result;
  const said = await sayOutcome(client, answer);
  const paid = isTransfer(answer.write);
  const attempt = takenFor && `The attempt of ${utcTime(takenFor.at)}`;
  let before: string | undefined;
  if (attempt && !answer.replayed) before = `${attempt} had not gone through, so this takes its place.`;
  else if (attempt && meanTheSame(asked, answer.write))
    before = `${attempt} had gone through, so it was not ${paid ? 'paid' : 'done'} again. Its outcome was:`;
  else if (attempt) before = `${attempt} did go through, so this one was not made. Its outcome was:`;
  return (
    <>
      {before && <p class={answer.replayed ? 'notice' : undefined}>{before}</p>}
      {typeof said === 'string' ? <p>{said}</p> : said}
      {earlier && (
        <p class="notice">
          The unconfirmed attempt had gone through too.{' '}
          {paid ? await sayOutcome(client, earlier) : `It came first, with ${askedText(earlier.write)}.`}
        </p>
      )}
    </>
  );
}

/** Of a change that was sent, which a failure to prepare one must not be taken for. */
class Failure extends Error {
  constructor(cause: unknown, write: Write) {
    super(errorText(inStaffWords(cause, write)), { cause });
  }
}

export interface Sending {
  errand: Errand;
  task: Task;
  /** Once it is done. `mayBeMistaken` is the request, if it was taken for an earlier one. */
  done?: { result: Result; text: JSX.Element; mayBeMistaken?: Write };
  send: (write: Write, anew?: boolean) => Promise<void>;
}

export function useSending(title: string, resumed?: Intent): Sending {
  const { client, ownKey, refresh } = useDesk();
  const [errand] = useState(() => new Errand(client, { title, by: ownKey.id }, resumed));
  const [done, setDone] = useState<Sending['done']>();
  const task = useTask();
  useLayoutEffect(() => {
    if (!done) return;
    markSeen(done.result);
    refresh();
  }, [done]);
  const send: Sending['send'] = async (write, anew) => {
    setDone(undefined);
    try {
      const result = await (anew ? errand.carryOutAnew(write) : errand.carryOut(write));
      const mayBeMistaken = result.takenFor && !resumed ? write : undefined;
      setDone({ result, text: await report(client, write, result), mayBeMistaken });
    } catch (error) {
      // A change whose reply was lost may have been made.
      refresh();
      throw new Failure(error, write);
    }
  };
  return { errand, task, done, send };
}

interface ErrandDialogProps {
  title: string;
  sending: Sending;
  sendText: string;
  question?: ComponentChildren;
  onSubmit: (event: Event) => void;
  /** Takes the question back. */
  onBack?: () => void;
  onClose: () => void;
  /** The form, which gives way to the question and to the outcome. */
  children: ComponentChildren;
}

export function ErrandDialog(props: ErrandDialogProps): JSX.Element {
  const { title, sending, sendText, question, onSubmit, onBack, onClose, children } = props;
  const { task, done, send } = sending;
  const dialog = useRef<HTMLDialogElement>(null);
  const message = useRef<HTMLDivElement>(null);
  const said = done?.text ?? question;
  const again = done?.mayBeMistaken;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Away from the button, so that a second Enter answers nothing.
  useLayoutEffect(() => message.current?.focus(), [said]);

  const [mended, setMended] = useState<unknown>();
  // An edit answers a refusal, but not the doubt whether an attempt went through.
  const onInput = (): void => {
    if (!(task.error instanceof Failure && isInDoubt(task.error.cause))) setMended(task.error);
  };
  const leave = (): void => {
    if (task.busy) return;
    if (question) onBack?.();
    else dialog.current?.close();
  };
  return (
    <dialog
      ref={dialog}
      aria-labelledby="job"
      onClose={onClose}
      onCancel={(event) => task.busy && event.preventDefault()}
    >
      <form class="panel" onSubmit={onSubmit} onInput={onInput}>
        <h2 id="job">{title}</h2>
        <div class="job-fields" hidden={!!said}>
          {children}
        </div>
        {said && (
          <div ref={message} class="stack" role="status" tabIndex={-1}>
            {said}
          </div>
        )}
        <ErrorNotice error={task.error === mended ? null : task.error} />
        <div class="row">
          {!done && (
            <button class="primary" aria-disabled={task.busy}>
              {sendText}
            </button>
          )}
          <button type="button" aria-disabled={task.busy} onClick={leave}>
            {done ? 'Close' : question ? 'Back' : 'Cancel'}
          </button>
        </div>
        {/* Folded, as it may come up under the finger that has just pressed “Yes”. */}
        {again && (
          <details>
            <summary>I meant another</summary>
            <button type="button" onClick={() => task.run(() => send(again, true))}>
              Send it as a new change
            </button>
          </details>
        )}
      </form>
    </dialog>
  );
}
