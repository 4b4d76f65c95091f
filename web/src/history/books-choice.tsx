import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { type Chips, chipsOf, fieldsOf, PLAY_CHIPS } from '../../../src/core/books/chips.js';
import { chipsName, currenciesOf, type Filter } from './filter.js';
import type { Listed } from './list-place.js';

export const kindsOfChips = (tables: Table[]): Chips[] => [
  'live',
  ...currenciesOf(tables).map((currency) => chipsOf({ currency })),
  PLAY_CHIPS,
];

/** A player, a game and a round each have one kind of chips. Any wider search is about live ones. */
export function likeliestChips({ playerId, sessionId, hash }: Filter, { data, players }: Listed): Chips {
  const isOfOneKind = Boolean(playerId ?? sessionId ?? hash);
  const round = data.find(({ sandbox, tournamentId }) => !tournamentId && (isOfOneKind || !sandbox));
  return chipsOf(players.get(playerId ?? '') ?? round ?? {});
}

interface BooksChoiceProps {
  kinds: Chips[];
  chosen: Chips;
  onChoose: (chips: Chips) => void;
}

export function BooksChoice({ kinds, chosen, onChoose }: BooksChoiceProps): JSX.Element {
  return (
    <div class="row" role="radiogroup" aria-labelledby="kind">
      <span id="kind">Reports and exports cover</span>
      {kinds.map((kind) => (
        <label class="tick" key={kind}>
          <input type="radio" name="kind" checked={kind === chosen} onChange={() => onChoose(kind)} />
          {chipsName(fieldsOf(kind))}
        </label>
      ))}
    </div>
  );
}
