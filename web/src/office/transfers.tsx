import type { Player, Transfer } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { chips } from '../words/numbers.js';
import { at } from './desk.js';
import { Choice, Field, type Fields, numberIn } from './fields.js';
import { JobButton } from './job-button.js';
import { type Write, write } from './write.js';

export const TRANSFER_WORDS: Record<Transfer['type'], [verb: string, past: string, preposition: string]> = {
  deposit: ['Deposit', 'Deposited', 'for'],
  withdrawal: ['Withdraw', 'Withdrew', 'from'],
  grant: ['Grant', 'Granted', 'to'],
};

const TYPES = { deposit: 'Deposit', withdrawal: 'Withdrawal', grant: 'Grant (a promotion)' };

function transferIn(fields: Fields): Transfer {
  const { type, reference, reason } = fields;
  return { type: type as Transfer['type'], amount: numberIn(fields, 'amount'), reference, reason };
}

export function TransferJobs({ player: { id, name, balance } }: { player: Player }): JSX.Element {
  const transfer = (body: Transfer): Write =>
    write('post', '/v1/players/{id}/transfers', { params: at(id), body });
  const reference = <Field name="reference" ifEmpty="optional, and never erased" />;
  return (
    <>
      <JobButton
        needs="transfers"
        verb="Transfer"
        subject={name}
        fields={
          <>
            <Choice name="type" options={TYPES} />
            <Field name="amount" kind="number" />
            {reference}
          </>
        }
        confirm={(fields) => {
          const { type, amount = 0 } = transferIn(fields);
          const [verb, , preposition] = TRANSFER_WORDS[type];
          return `${verb} ${chips(amount)} ${preposition} ${name}? It stays in the ledger for good.`;
        }}
        request={(fields) => transfer(transferIn(fields))}
      />
      <JobButton
        needs="transfers"
        verb="Cash out"
        subject={name}
        fields={reference}
        confirm={() =>
          `Withdraw the whole balance, last seen at ${chips(balance)}? It stays in the ledger for good.`
        }
        request={({ reference, reason }) => transfer({ type: 'withdrawal', all: true, reference, reason })}
      />
    </>
  );
}
