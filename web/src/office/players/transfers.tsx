import type { Player, Transfer } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Money } from '../../words/money.js';
import { at } from '../desk.js';
import { amountIn, Choice, Field, type Fields } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { type Write, write } from '../jobs/write.js';

const WORDS: Record<Transfer['type'], [verb: string, past: string, preposition: string]> = {
  deposit: ['Deposit', 'Deposited', 'for'],
  withdrawal: ['Withdraw', 'Withdrew', 'from'],
  grant: ['Grant', 'Granted', 'to'],
  adjustment: ['Adjust the balance by', 'Adjusted by', 'for'],
};

/** Only an adjustment's type does not say which way its chips go. */
const amountText = (type: Transfer['type'], amount: number, money: Money): string =>
  type === 'adjustment' ? money.signed(amount) : money.text(Math.abs(amount));

export const transferredText = (type: Transfer['type'], amount: number, money: Money): string =>
  `${WORDS[type][1]} ${amountText(type, amount, money)}`;

const TYPES = {
  deposit: 'Deposit',
  withdrawal: 'Withdrawal',
  grant: 'Grant (a promotion)',
  adjustment: 'Adjustment (a correction, + or −)',
};

function transferIn({ type, amount = '', reference, reason }: Fields, money: Money): Transfer {
  const isNegative = /^[-−–]/.test(amount);
  if (isNegative && type !== 'adjustment') throw new Error('Only an adjustment may be negative.');
  const size = amountIn({ amount: amount.replace(/^[-−–+]\s*/, '') }, 'amount', money) as number;
  return { type: type as Transfer['type'], amount: isNegative ? -size : size, reference, reason };
}

export function TransferJobs({ player }: { player: Player }): JSX.Element {
  const { id, name, balance } = player;
  const money = new Money(player);
  const transfer = (body: Transfer): Write =>
    write('post', '/v1/players/{id}/transfers', { params: at(id), body }, money);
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
            <Field name="amount" kind="money" money={money} signed />
            {reference}
          </>
        }
        confirm={(fields) => {
          const { type, amount = 0 } = transferIn(fields, money);
          const [verb, , preposition] = WORDS[type];
          return `${verb} ${amountText(type, amount, money)} ${preposition} ${name}? It stays in the ledger for good.`;
        }}
        request={(fields) => transfer(transferIn(fields, money))}
      />
      <JobButton
        needs="transfers"
        verb="Cash out"
        subject={name}
        fields={reference}
        confirm={() =>
          `Withdraw the whole balance, last seen at ${money.text(balance)}? It stays in the ledger for good.`
        }
        request={({ reference, reason }) => transfer({ type: 'withdrawal', all: true, reference, reason })}
      />
    </>
  );
}
