import type { WalletTransaction } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Money } from '../../words/money.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';

export const TYPE_NAMES = { debit: 'Stake', credit: 'Payout', rollback: 'Returned stake' };

export const isOwed = ({ type, state }: WalletTransaction): boolean =>
  state === 'pending' && type !== 'debit';

export function DebtJobs({ debt, payee }: { debt: WalletTransaction; payee: string }): JSX.Element {
  const { id, walletId, type, debitId } = debt;
  const params = { path: { id: walletId, transactionId: id } };
  const amount = new Money(debt).text(debt.amount);
  const subject = `${TYPE_NAMES[type].toLowerCase()} of ${amount} for ${payee}`;
  const check = debitId
    ? `whether your wallet ever took the debit ${debitId}, and has not given it back`
    : 'whether your wallet has it already';
  return (
    <div class="row">
      <JobButton
        verb="Resend"
        subject={subject}
        about="Sends it now, and waits for the answer. It keeps its id, so a sound wallet cannot pay it twice."
        request={(body) =>
          write('post', '/v1/wallets/{id}/transactions/{transactionId}/resend', { params, body })
        }
      />
      <JobButton
        verb="Settle by hand"
        subject={subject}
        about={`This moves no money. It marks the debt as paid, and the service never sends it again. First see ${check}. Pay only what is missing, and record it there under the id ${id}, in case a late attempt arrives.`}
        confirm={() =>
          `Mark ${amount} for ${payee} as paid? The player gets it only if your wallet has booked it. This cannot be undone.`
        }
        request={(body) =>
          write('post', '/v1/wallets/{id}/transactions/{transactionId}/settle', { params, body })
        }
      />
    </div>
  );
}
