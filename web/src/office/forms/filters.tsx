import type { ComponentChildren, JSX } from 'preact';
import { withFields } from '../../shell/form.js';
import { goTo } from '../../shell/route.js';
import { useDesk } from '../desk.js';
import { officeLink } from '../links.js';
import { type Fields, Options } from './fields.js';

/** A page's choices, as its address holds them. */
export const choicesIn = (query: URLSearchParams): Fields =>
  Object.fromEntries([...query].filter(([, value]) => value));

interface FiltersProps {
  page: string;
  button?: string;
  children: ComponentChildren;
}

/** Puts its fields into the address, so that a reload or a link keeps them. */
export function Filters({ page, button = 'Filter', children }: FiltersProps): JSX.Element {
  const { refresh } = useDesk();
  const submit = withFields((fields) => {
    const link = officeLink(page, fields);
    if (link === location.hash) refresh();
    else goTo(link);
  });
  return (
    <form class="filters" role="search" aria-label="Filters" onSubmit={submit}>
      {children}
      <button class="primary">{button}</button>
    </form>
  );
}

interface FilterProps {
  label: string;
  name: string;
  choices: Fields;
}

export function FilterText(props: FilterProps & { type?: 'search' | 'date'; isLong?: boolean }): JSX.Element {
  const { label, name, choices, type, isLong } = props;
  const input = { name, defaultValue: choices[name], maxLength: 255, autocomplete: 'off' };
  return (
    <label class={isLong ? 'long' : undefined}>
      {label}
      {type === 'date' ? (
        <input type={type} {...input} />
      ) : type ? (
        <input type={type} {...input} />
      ) : (
        <input type="text" {...input} />
      )}
    </label>
  );
}

export function FilterChoice(props: FilterProps & { options: Record<string, string> }): JSX.Element {
  const { label, name, choices, options } = props;
  return (
    <label>
      {label}
      <select name={name}>
        <Options options={options} chosen={choices[name]} />
      </select>
    </label>
  );
}

export function CurrencyAndBrand({ choices }: { choices: Fields }): JSX.Element {
  const codes = useDesk().currencies.map(({ code }) => [code, code] as const);
  const options = { '': 'Any', ...Object.fromEntries(codes.sort()), none: 'Plain chips' };
  return (
    <>
      <FilterChoice label="Currency" name="currency" choices={choices} options={options} />
      <FilterText label="Brand" name="brand" choices={choices} />
    </>
  );
}

export function Days({ choices }: { choices: Fields }): JSX.Element {
  return (
    <>
      <FilterText label="First day" name="from" type="date" choices={choices} />
      <FilterText label="Last day" name="through" type="date" choices={choices} />
    </>
  );
}
