import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withFields } from '../shell/form.js';
import { ErrandDialog, useSending } from './errand-dialog.js';
import { Field } from './fields.js';
import { type Job, titleOf } from './job.js';
import { IntentText } from './unconfirmed.js';

export function JobDialog({ job, onClose }: { job: Job; onClose: () => void }): JSX.Element {
  const title = titleOf(job);
  const sending = useSending(title);
  const { errand, task, done, send } = sending;
  const [question, setQuestion] = useState<JSX.Element>();

  const submit = withFields((fields) =>
    task.run(async () => {
      if (done) return;
      const write = job.request(fields);
      const asked = !question && (await (job.confirm ?? job.warn)?.(fields));
      if (asked)
        return setQuestion(
          <>
            <p>{asked}</p>
            {errand.related(write).map((intent) => (
              <p key={intent.key} class="notice">
                Not confirmed, and may have been done: <IntentText intent={intent} />{' '}
                {intent.key === errand.intentBehind(write)?.key
                  ? 'This is taken for another attempt at it.'
                  : 'This is sent as well as that.'}
              </p>
            ))}
          </>,
        );
      await send(write).finally(() => setQuestion(undefined));
    }),
  );
  return (
    <ErrandDialog
      title={title}
      sending={sending}
      sendText={
        question
          ? `Yes, ${job.verb[0].toLowerCase()}${job.verb.slice(1)}`
          : job.confirm
            ? 'Continue'
            : job.verb
      }
      question={question}
      onSubmit={submit}
      onBack={() => setQuestion(undefined)}
      onClose={onClose}
    >
      {job.about && <p>{job.about}</p>}
      {job.fields}
      <Field name="reason" />
      <p class="quiet">The reason is logged for good, so put no personal data in it.</p>
    </ErrandDialog>
  );
}
