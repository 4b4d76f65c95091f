import type { JSX } from 'preact';
import { useDesk } from '../desk.js';
import { isAmount, labelOf } from '../forms/field-words.js';
import type { Draft, Figure } from './draft.js';

interface TermFieldsProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
}

export function TermFields({ draft, onChange }: TermFieldsProps): JSX.Element {
  const { currencies } = useDesk();
  const { money, advice } = draft;
  const control = (name: Figure | 'currency' | 'brand'): object => ({
    name,
    value: draft.text(name),
    autocomplete: 'off',
    onInput: (event: Event) => onChange(draft.with(name, (event.currentTarget as HTMLInputElement).value)),
  });
  return (
    <div class="rule-fields">
      <label>
        Currency
        <select {...control('currency')}>
          <option value="">Plain chips</option>
          {currencies.map(({ code }) => (
            <option key={code}>{code}</option>
          ))}
        </select>
      </label>
      <label>
        Brand
        <input type="text" placeholder="Every brand" maxLength={64} {...control('brand')} />
      </label>
      {draft.figures.map((name) => (
        <label key={name}>
          {labelOf(name)} {isAmount(name) && money.currency && `(${money.currency})`}
          <input
            type="text"
            inputMode={isAmount(name) ? 'decimal' : 'numeric'}
            maxLength={30}
            {...control(name)}
          />
        </label>
      ))}
      <label class="tick">
        <input
          type="checkbox"
          name="advice"
          checked={advice}
          onChange={() => onChange(draft.with('advice', `${!advice}`))}
        />
        Give hints, which count cards if the shoe outlasts a round
      </label>
    </div>
  );
}
