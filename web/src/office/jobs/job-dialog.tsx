import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withFields } from '../../shell/form.js';
import { Field } from '../forms/fields.js';
import { ErrandDialog, useSending } from './errand-dialog.js';
import type { Intent } from './intents.js';
import { type Job, titleOf } from './job.js';
import { IntentText } from './unconfirmed.js';

const NOTHING = 'nothing';

/** Neither is chosen at first, and the form is not sent until one is. */
function SameOrAnother({ intent }: { intent: Intent }): JSX.Element {
  return (
    <fieldset>
      <legend>Is this the same payment, or another?</legend>
      <label class="tick">
        <input type="radio" name="repeats" value={intent.key} required />
        The same payment: pay it only if it was not paid
      </label>
      <label class="tick">
        <input type="radio" name="repeats" value={NOTHING} required />
        Another payment: pay it as well
      </label>
    </fieldset>
  );
}

export function JobDialog({ job, onClose }: { job: Job; onClose: () => void }): JSX.Element {
  const title = titleOf(job);
  const sending = useSending(title);
  const { errand, task, done, send } = sending;
  const [question, setQuestion] = useState<JSX.Element>();

  const submit = withFields((fields) =>
    task.run(async () => {
      if (done) return;
      const whole = job.request(fields);
      const write = job.opensWith ? errand.changesIn(whole, job.opensWith) : whole;
      const lookalike = errand.lookalikeOf(write);
      const isOpen = !question || (lookalike && !fields.repeats);
      const asked = isOpen && (await (job.confirm ?? job.warn)?.(fields));
      if (asked)
        return setQuestion(
          <>
            <p>{asked}</p>
            {errand.related(write).map((intent) => (
              <p key={intent.key} class="notice">
                Not confirmed, and may have been done: <IntentText intent={intent} />{' '}
                {intent.key !== errand.intentBehind(write)?.key
                  ? 'This is sent as well as that.'
                  : !lookalike && 'This is taken for another attempt at it.'}
              </p>
            ))}
            {lookalike && <SameOrAnother intent={lookalike} />}
          </>,
        );
      const isAnother = fields.repeats === NOTHING;
      if (fields.repeats && !isAnother) errand.resume(fields.repeats);
      await send(write, isAnother).finally(() => setQuestion(undefined));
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
