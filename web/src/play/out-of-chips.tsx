import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { leastStake } from '../../../src/core/engine/movements.js';
import { Refill, REFILL_BELOW } from '../account/balance.js';
import { t } from '../words/language.js';
import type { Money } from '../words/money.js';

/** Says that the player cannot afford the table's smallest bet, or gives null. */
export function shortageText({ balance }: Session, table: Table, money: Money): string | null {
  const least = leastStake(table);
  if (balance === null || balance >= least) return null;
  if (balance === 0) return t(money.currency ? 'table.moneyGone' : 'table.chipsGone');
  return t('table.tooLittle', { balance: money.text(balance), least: money.text(least) });
}

export function OutOfChips({ client, session }: { client: BlackjackClient; session: Session }): JSX.Element {
  if (!session.sandbox) return <p class="hint">{t('account.whereChipsComeFrom')}</p>;
  if ((session.balance ?? 0) < REFILL_BELOW) return <Refill client={client} />;
  return <a href="#/">{t('table.chooseSmaller')}</a>;
}
