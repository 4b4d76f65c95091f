import type { BlackjackClient, Table, Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { TableTerms } from '../lobby/table-terms.js';
import { Facts } from '../shell/facts.js';
import { t } from '../words/language.js';
import { MoneyContext } from '../words/money-context.js';
import { Money } from '../words/money.js';
import { localTime, numberText } from '../words/numbers.js';

interface TermsProps {
  client: BlackjackClient;
  tournament: Tournament;
  table: Table;
}

export function Terms({ client, tournament, table }: TermsProps): JSX.Element {
  const { entryFee, entrants, maxEntrants } = tournament;
  const [money, chips] = [new Money(tournament), new Money()];
  const bets = { least: chips.text(table.minBet), most: chips.text(table.maxBet) };
  return (
    <section class="panel" aria-labelledby="terms">
      <h2 id="terms">{t('tournament.terms')}</h2>
      <Facts
        facts={[
          [t('tournament.fee'), entryFee > 0 ? money.text(entryFee) : t('tournament.free')],
          [t('tournament.pool'), money.text(tournament.pool)],
          [t('tournament.starts'), localTime(tournament.startsAt)],
          [t('tournament.ends'), localTime(tournament.endsAt)],
          [t('tournament.rounds'), numberText(tournament.rounds)],
          [t('tournament.startingChips'), chips.text(tournament.startingChips)],
          [
            t('tournament.entrants'),
            maxEntrants ? t('tournament.entrantsOf', { entrants, most: maxEntrants }) : numberText(entrants),
          ],
          [t('tournament.table'), table.name],
          [t('tournament.bets'), t('tournament.betRange', bets)],
        ]}
      />
      <p>{t('tournament.howItGoes', { cost: bets.least })}</p>
      <MoneyContext value={chips}>
        <TableTerms client={client} table={table} />
      </MoneyContext>
    </section>
  );
}
