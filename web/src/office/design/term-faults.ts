import { isProblem } from 'blackjack-service/client';
import type { Money } from '../../words/money.js';
import { inStaffWords } from '../forms/refusals.js';
import { write } from '../jobs/write.js';

/** A refusal of some terms, in the words that opening such a table would get. Any other error stays as it is. */
export function inTermWords(error: unknown, money: Money): unknown {
  const opening = write('post', '/v1/tables', { body: { id: '' } }, money);
  return isProblem(error, 'invalid-request') ? inStaffWords(error, opening) : error;
}
