import type { JSX } from 'preact';
import { chips } from '../words/numbers.js';
import { valuesOf, type Write } from './write.js';

/** A form's filled-in fields, by the names that the API has for them. */
export type Fields = Record<string, string | undefined>;

export const LIMIT_LABELS = {
  maxStake: 'Stake in one round',
  dailyLoss: 'Daily loss',
  weeklyLoss: 'Weekly loss',
  monthlyLoss: 'Monthly loss',
  maxOpenRounds: 'Rounds at once',
  minRoundSeconds: 'Seconds between rounds',
  realityCheckMinutes: 'Minutes between reality checks',
};

const LABELS = {
  ...LIMIT_LABELS,
  reason: 'Reason',
  name: 'Name',
  type: 'Type',
  amount: 'Chips',
  all: 'Whole balance',
  successor: 'Successor',
  live: 'Live players',
  reference: 'Reference',
  until: 'Until (UTC)',
  expiresAt: 'Expires (UTC)',
  url: 'URL',
  from: 'Journal index',
  id: 'Table id',
  tableId: 'Table id',
  minBet: 'Smallest bet',
  maxBet: 'Largest bet',
  betStep: 'Bet step',
  maxSideBet: 'Largest side bet',
  seats: 'Seats',
  betSeconds: 'Seconds to bet',
  turnSeconds: 'Seconds to decide',
};
export type FieldName = keyof typeof LABELS;

export const labelOf = (name: string): string => LABELS[name as FieldName] ?? name;

function valueText(value: unknown): string {
  if (typeof value === 'number') return chips(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return Array.isArray(value) ? value.join(', ') : ((value as string | null) ?? 'none');
}

export function askedText(write: Write): string {
  return Object.entries(valuesOf(write))
    .filter(([name, value]) => name !== 'rules' && value !== undefined)
    .map(([name, value]) => `${labelOf(name)}: ${valueText(value)}`)
    .join(' · ');
}

interface FieldProps {
  name: FieldName;
  /** What an empty field means. A field without it must be filled in. */
  ifEmpty?: string;
  value?: string;
  kind?: 'number' | 'time';
}

export function Field({ name, ifEmpty, value, kind }: FieldProps): JSX.Element {
  const input = { name, defaultValue: value, required: !ifEmpty, autocomplete: 'off' };
  return (
    <label>
      <span>
        {LABELS[name]} {ifEmpty && <small>· {ifEmpty}</small>}
      </span>
      {kind === 'time' ? (
        <input type="datetime-local" {...input} />
      ) : (
        <input type="text" inputMode={kind && 'numeric'} pattern=".*\S.*" {...input} />
      )}
    </label>
  );
}

/** `options` has the words for each value. */
export function Choice(props: { name: FieldName; options: Record<string, string> }): JSX.Element {
  return (
    <label>
      {LABELS[props.name]}
      <select name={props.name}>
        {Object.entries(props.options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A box for each name. `ticked` reads them back. */
export function Ticks(props: { legend: string; names: readonly string[]; checked?: boolean }): JSX.Element {
  return (
    <fieldset class="row">
      <legend>{props.legend}</legend>
      {props.names.map((name) => (
        <label key={name} class="tick">
          <input type="checkbox" name={name} defaultChecked={props.checked} />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

export function ticked<Name extends string>(fields: Fields, names: readonly Name[]): Name[] {
  const chosen = names.filter((name) => fields[name]);
  if (chosen.length === 0) throw new Error('Tick at least one box.');
  return chosen;
}

/** Commas and spaces may group thousands. A point is refused: `50.000` is fifty to some people. */
export function numberIn(fields: Fields, name: FieldName): number | undefined {
  const typed = fields[name];
  if (typed === undefined) return undefined;
  if (!/^(\d+|\d{1,3}([,\s'’_]\d{3})+)$/.test(typed))
    throw new Error(`${LABELS[name]} must be a whole number, such as 50,000.`);
  return Number(typed.replace(/\D/g, ''));
}

export function numbersIn<Name extends FieldName>(fields: Fields, names: Name[]): { [_ in Name]?: number } {
  return Object.fromEntries(names.map((name) => [name, numberIn(fields, name)])) as { [_ in Name]?: number };
}

export const timeIn = (fields: Fields, name: FieldName): string | undefined =>
  fields[name] && `${fields[name]}:00Z`;
