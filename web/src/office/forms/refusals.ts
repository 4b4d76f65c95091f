import { ConnectionError, isProblem, type ProblemError } from 'blackjack-service/client';
import { fieldAt } from '../../words/field-labels.js';
import { Money } from '../../words/money.js';
import { moneyOf, type Write } from '../jobs/write.js';
import { isAmount, labelOf } from './field-words.js';

const FILTER_LABELS: Record<string, string> = {
  from: 'First day',
  to: 'Last day',
  actorName: 'By',
};

/** The service counts smallest units, which are whole where money is not. */
function inMoney(text: string, money: Money): string {
  const written = text.replace(/\b\d+\b/g, (units) => money.text(Number(units)));
  return money.currency ? written.replace('a whole number from', 'from') : written;
}

/** The service names fields as a program does. */
function faultsText(
  { problem }: ProblemError,
  label: (name: string) => string,
  money: Money,
): string | undefined {
  const texts = problem.errors?.map(({ pointer, detail }) => {
    const name = fieldAt(pointer);
    const counted = isAmount(name) ? inMoney(detail, money) : detail;
    const plain = counted
      .replace(/\. GET .*/, '')
      .replace(/that POST \S+ has made/, 'that is registered')
      .replace(/\b[a-z]+([A-Z][a-z]+)+\b/g, (other) => `“${label(other)}”`);
    return `${label(name)} ${plain}.`;
  });
  return texts?.join(' ');
}

/** For a list or a report that the service would not give. */
export function inFilterWords(error: unknown): unknown {
  const label = (name: string): string => FILTER_LABELS[name] ?? labelOf(name);
  const faults = isProblem(error) && faultsText(error, label, new Money());
  return faults ? new Error(faults) : error;
}

export const isInDoubt = (error: unknown): boolean =>
  error instanceof ConnectionError || isProblem(error, 'unavailable', 'internal-error');

/** For a change that was sent, and not seen to succeed. */
export function inStaffWords(error: unknown, write: Write): unknown {
  if (isInDoubt(error))
    return new Error(
      'The service did not confirm this, so it may or may not have been done. It is safe to send it again, here or from “Not confirmed”.',
    );
  if (!isProblem(error)) return error;
  const { code, message } = error;
  const money = moneyOf(write);
  if (code === 'idempotency-key-reused')
    return new Error('An earlier attempt did go through, so this one was not made. The log has it.');
  if (code === 'insufficient-funds' || code === 'balance-limit') return new Error(inMoney(message, money));
  if (message.includes('finish=true'))
    return new Error('The player has chips at stake. Wait for the round, or finish it under “Open games”.');
  const label = (name: string): string => labelOf(name, money, write);
  return new Error(faultsText(error, label, money) ?? message.replace('externalId', 'external id'));
}
