import { ConnectionError, isProblem, type Scope } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withFields } from '../shell/form.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { useDesk } from './desk.js';
import { Field, type Fields, labelOf } from './fields.js';

/** One change by staff. Its form always has a `reason`. */
export interface Job {
  /** The words on its buttons. */
  verb: string;
  /** What it is done to. */
  subject?: string;
  about?: string;
  fields?: ComponentChildren;
  /** The second question, for what cannot be undone. */
  confirm?: (fields: Fields) => string;
  /** Gives the outcome to show. */
  perform: (fields: Fields) => Promise<ComponentChildren>;
}

const titleOf = ({ verb, subject }: Job): string => (subject ? `${verb}: ${subject}` : verb);

export function JobButton({ needs, ...job }: Job & { needs?: Scope }): JSX.Element | null {
  const { can, start } = useDesk();
  if (needs && !can(needs)) return null;
  return (
    <button aria-label={titleOf(job)} onClick={() => start(job)}>
      {job.verb}
    </button>
  );
}

function inStaffWords(error: unknown): unknown {
  if (error instanceof ConnectionError || isProblem(error, 'unavailable'))
    return new Error('The service did not confirm this, so it may or may not have been done.');
  if (!isProblem(error)) return error;
  const faults = error.problem.errors?.map(
    ({ pointer, detail }) => `${labelOf(pointer.slice(1))} ${detail}.`,
  );
  if (error.message.includes('finish=true'))
    return new Error('The player has chips at stake. Wait for the round, or finish it under “Open games”.');
  return new Error(faults?.join(' ') ?? error.message);
}

interface JobDialogProps {
  job: Job;
  /** After a failure too, as a change whose reply was lost may have been made. */
  onSent: () => void;
  onClose: () => void;
}

export function JobDialog({ job, onSent, onClose }: JobDialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const message = useRef<HTMLDivElement>(null);
  const [question, setQuestion] = useState<string>();
  const [outcome, setOutcome] = useState<ComponentChildren>();
  const task = useTask();
  const said = outcome ?? question;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Away from the button, so that a second Enter answers nothing.
  useLayoutEffect(() => message.current?.focus(), [said]);

  const submit = withFields((fields) =>
    task.run(async () => {
      if (job.confirm && !question) return setQuestion(job.confirm(fields));
      try {
        setOutcome(await job.perform(fields));
      } finally {
        setQuestion(undefined);
        onSent();
      }
    }),
  );
  const leave = (): void => {
    if (task.busy) return;
    if (question) setQuestion(undefined);
    else dialog.current?.close();
  };
  const sendText = question ? `Yes, ${job.verb.toLowerCase()}` : job.confirm ? 'Continue' : job.verb;
  return (
    <dialog
      ref={dialog}
      aria-labelledby="job"
      onClose={onClose}
      onCancel={(event) => task.busy && event.preventDefault()}
    >
      <form class="panel" onSubmit={submit}>
        <h2 id="job">{titleOf(job)}</h2>
        <div class="job-fields" hidden={!!said}>
          {job.about && <p>{job.about}</p>}
          {job.fields}
          <Field name="reason" />
          <p class="quiet">The reason is logged for good, so put no personal data in it.</p>
        </div>
        {said && (
          <div ref={message} class="stack" role="status" tabIndex={-1}>
            {said}
          </div>
        )}
        <ErrorNotice error={inStaffWords(task.error)} />
        <div class="row">
          {!outcome && (
            <button class="primary" aria-disabled={task.busy}>
              {sendText}
            </button>
          )}
          <button type="button" aria-disabled={task.busy} onClick={leave}>
            {outcome ? 'Close' : question ? 'Back' : 'Cancel'}
          </button>
        </div>
      </form>
    </dialog>
  );
}
