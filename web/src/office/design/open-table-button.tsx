import type { CreateTable } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useDesk } from '../desk.js';
import { labelOf } from '../forms/field-words.js';
import { Field, type Fields, Options } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';
import { beatableText } from './beatable.js';
import type { Draft, Terms } from './draft.js';
import { inTermWords } from './term-faults.js';

const LIVE_CHOICES = {
  '': 'Yes, unless it can be beaten',
  false: 'No, play chips only',
  true: 'Yes, even if it can be beaten',
};

interface OpenTableButtonProps {
  draft: Draft;
  terms: Terms;
  /** What is known of the house edge. */
  verdict: string;
}

export function OpenTableButton({ draft, terms, verdict }: OpenTableButtonProps): JSX.Element {
  const { client } = useDesk();
  const { model, money } = draft;
  const tableIn = ({ id = '', name, live, reason }: Fields): CreateTable => ({
    id,
    name,
    ...terms,
    live: live === undefined ? undefined : live === 'true',
    reason,
  });
  const question = async (fields: Fields): Promise<string> => {
    const { id, live } = tableIn(fields);
    const risk =
      live === false
        ? ''
        : await beatableText(client, terms).catch((error: unknown) => {
            throw inTermWords(error, money);
          });
    if (risk && !live) throw new Error(`${risk} Change the terms, or choose under “Live players”.`);
    const to = live
      ? 'to live players, even if it can be beaten'
      : live === false
        ? 'for play chips only'
        : 'to players';
    return `${verdict} ${risk} Open ${id} ${to}? Its rules and bets can never be changed.`;
  };
  // A risk that was taken for the model is not taken for its copy unasked.
  const liveChoice = model.live ? '' : 'false';
  return (
    <JobButton
      verb="Open the table"
      fields={
        <>
          <Field name="id" />
          <Field name="name" ifEmpty="empty for the id" value={model.name === model.id ? '' : model.name} />
          <label>
            {labelOf('live')}
            <select name="live">
              <Options options={LIVE_CHOICES} chosen={liveChoice} />
            </select>
          </label>
        </>
      }
      confirm={question}
      request={(fields) => write('post', '/v1/tables', { body: tableIn(fields) }, money)}
    />
  );
}
