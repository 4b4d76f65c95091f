import type { JSX } from 'preact';
import { Money } from '../../words/money.js';
import { type FieldName, labelOf } from './field-words.js';

/** A form's filled-in fields, by the names that the API has for them. */
export type Fields = Record<string, string | undefined>;

type FieldProps = {
  name: FieldName;
  /** What an empty field means. A field without it must be filled in. */
  ifEmpty?: string;
} & (
  | { kind?: 'number' | 'time'; value?: string; money?: never }
  /** `amountIn` reads it back. `value` is in smallest units. */
  | { kind: 'money'; value?: number | null; money: Money; signed?: boolean }
);

export function Field(props: FieldProps): JSX.Element {
  const { name, ifEmpty, kind, money } = props;
  const input = { name, required: !ifEmpty, autocomplete: 'off' };
  const [defaultValue, inputMode] =
    props.kind === 'money'
      ? [
          typeof props.value === 'number' ? props.money.typed(props.value) : undefined,
          // A phone's number pad has no minus.
          props.signed ? undefined : 'decimal',
        ]
      : [props.value, kind && 'numeric'];
  return (
    <label>
      <span>
        {labelOf(name, money)} {money?.currency && `(${money.currency})`}{' '}
        {ifEmpty && <small>· {ifEmpty}</small>}
      </span>
      {kind === 'time' ? (
        <input type="datetime-local" defaultValue={defaultValue} {...input} />
      ) : (
        <input type="text" inputMode={inputMode} pattern=".*\S.*" defaultValue={defaultValue} {...input} />
      )}
    </label>
  );
}

/** `options` has the words for each value. */
export function Options({
  options,
  chosen = '',
}: {
  options: Record<string, string>;
  chosen?: string;
}): JSX.Element {
  // An object puts a name of digits first, so the one that means none is chosen outright.
  return (
    <>
      {Object.entries(options).map(([value, text]) => (
        <option key={value} value={value} selected={value === chosen || undefined}>
          {text}
        </option>
      ))}
    </>
  );
}

export function Choice(props: { name: FieldName; options: Record<string, string> }): JSX.Element {
  return (
    <label>
      {labelOf(props.name)}
      <select name={props.name}>
        <Options options={props.options} />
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

/** In smallest units. */
export function amountIn(fields: Fields, name: FieldName, money: Money): number | undefined {
  const typed = fields[name];
  try {
    return typed === undefined ? undefined : money.read(typed);
  } catch (cause) {
    throw new Error(`${labelOf(name, money)}: ${(cause as Error).message}`, { cause });
  }
}

/** A count is typed as plain chips are. */
export function numberIn(fields: Fields, name: FieldName): number | undefined {
  try {
    return amountIn(fields, name, new Money());
  } catch (cause) {
    throw new Error(`${labelOf(name)} must be a whole number.`, { cause });
  }
}

export const timeIn = (fields: Fields, name: FieldName): string | undefined =>
  fields[name] && `${fields[name]}:00Z`;
