import './tournaments.css';
import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { numberText, utcTime } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { useDesk } from '../desk.js';
import { chipsOptions, PLAIN, PLAY } from '../forms/chips-choice.js';
import { labelOf } from '../forms/field-words.js';
import { Field, type Fields } from '../forms/fields.js';
import { tableOptions } from '../forms/table-choice.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';
import { checkInvited } from './check-invited.js';
import { moneyChosen, termsIn } from './typed-terms.js';

function TermFields({ tables }: { tables: Table[] }): JSX.Element {
  const { currencies } = useDesk();
  const [table, setTable] = useState(tables[0]);
  const [chosenChips, setChips] = useState<string>();
  const chips = chosenChips ?? table.currency ?? PLAIN;
  const money = moneyChosen(chips);
  const names = tableOptions(tables);
  return (
    <>
      <Field name="name" />
      <label>
        Table
        <select
          name="tableId"
          value={table.id}
          onChange={(event) => setTable(tables[event.currentTarget.selectedIndex])}
        >
          {tables.map((each) => (
            <option key={each.id} value={each.id}>
              {names[each.id]}
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">
        It gives the rules, and bets of {numberText(table.minBet)} to {numberText(table.maxBet)} of the
        tournament’s own chips.
      </p>
      <div class="term-pairs">
        <Field name="rounds" kind="number" value="10" />
        <Field name="startingChips" kind="number" value={numberText(100 * table.minBet)} />
        <Field name="startsAt" kind="time" ifEmpty="empty for now" />
        <Field name="endsAt" kind="time" />
        <label>
          Fees and prizes in
          <select name="chips" value={chips} onChange={(event) => setChips(event.currentTarget.value)}>
            {Object.entries(chipsOptions(currencies)).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        </label>
        <Field name="brand" ifEmpty={`empty for ${table.brand ?? 'every brand'}`} />
        <Field name="entryFee" kind="money" money={money} ifEmpty="empty for free" />
        <Field name="addedPrize" kind="money" money={money} ifEmpty="from the house" />
        <Field name="prizePercents" value="50, 30, 20" />
        <Field name="maxEntrants" kind="number" ifEmpty="optional" />
      </div>
      <p class="quiet">The shares are percentages of the pool, from the first place down.</p>
      <label>
        <span>
          {labelOf('invited')} <small>· an id or external id on each line, or empty for anyone</small>
        </span>
        <textarea name="invited" rows={2} spellcheck={false} />
      </label>
    </>
  );
}

function question(fields: Fields): string {
  const { name, endsAt, rounds, entryFee = 0, addedPrize = 0, prizePercents, invited } = termsIn(fields);
  const money = moneyChosen(fields.chips);
  const amount = (units: number): string =>
    money.currency ? money.text(units) : countOf(units, fields.chips === PLAY ? 'play chip' : 'live chip');
  return [
    `${name} has ${countOf(rounds, 'round')} and ends at ${utcTime(endsAt)}.`,
    `Entry costs ${amount(entryFee)}, and the house adds ${amount(addedPrize)}.`,
    `It pays ${countOf(prizePercents.length, 'place')}${invited ? `, and has ${countOf(invited.length, 'invitation')}` : ''}.`,
    'Create it? Its terms never change, and after the first bet nobody can cancel it.',
  ].join(' ');
}

export function CreateTournament({ tables }: { tables: Table[] }): JSX.Element | null {
  const { client, can } = useDesk();
  const open = tables.filter(({ retiredAt }) => !retiredAt);
  if (!can('tables', 'transfers') || open.length === 0) return null;
  return (
    <JobButton
      verb="Create a tournament"
      fields={<TermFields tables={open} />}
      confirm={async (fields) => {
        await checkInvited(client, termsIn(fields), open);
        return question(fields);
      }}
      request={(fields) =>
        write('post', '/v1/tournaments', { body: termsIn(fields) }, moneyChosen(fields.chips))
      }
    />
  );
}
