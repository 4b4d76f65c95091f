import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { type Chips, currencyOf, arePlayChips } from '../../../src/core/books/chips.js';
import type { Visitor } from '../account/visitor.js';
import { serviceTime } from '../shell/service.js';
import { t } from '../words/language.js';
import { BooksChoice, kindsOfChips, likeliestChips } from './books-choice.js';
import { Exports } from './exports.js';
import type { Filter } from './filter.js';
import type { Listed } from './list-place.js';
import { Reconciliation } from './reconciliation.js';
import { Returns } from './returns.js';

interface ReportsProps {
  visitor: Visitor;
  filter: Filter;
  listed: Listed;
  tables: Table[];
  /** The chips that the address asks for. */
  books?: string;
  onBooks: (chips: Chips) => void;
}

/** The books never mix two kinds of chips, so the reports and the exports beside them share one kind. */
export function Reports({
  visitor,
  filter: listFilter,
  listed,
  tables,
  books,
  onBooks,
}: ReportsProps): JSX.Element {
  if (listFilter.from && Date.parse(listFilter.from) > serviceTime())
    return <p class="panel">{t('history.notBegun')}</p>;
  const { client, player } = visitor;
  const hasChoice = !player && listFilter.sandbox === undefined && listFilter.currency === undefined;
  const kinds = kindsOfChips(tables);
  const chips = kinds.find((kind) => kind === books) ?? likeliestChips(listFilter, listed);
  const filter = hasChoice
    ? { ...listFilter, sandbox: arePlayChips(chips), currency: currencyOf(chips) ?? undefined }
    : listFilter;
  return (
    <>
      {hasChoice && <BooksChoice kinds={kinds} chosen={chips} onChoose={onBooks} />}
      <div class="columns">
        <Returns visitor={visitor} filter={filter} tables={tables} />
        {!player && <Reconciliation client={client} filter={filter} />}
        <Exports visitor={visitor} filter={filter} plainOnly={hasChoice && chips === 'live'} />
      </div>
    </>
  );
}
