import type { SideBetType } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Money } from '../words/money.js';
import { stakeName } from '../words/names.js';
import { numberText } from '../words/numbers.js';
import { moneyOf, valuesOf, type Write } from './write.js';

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
  externalId: 'External id',
  currency: 'Currency',
  brand: 'Brand',
  walletId: 'Wallet',
  sandbox: 'Play chips',
  code: 'Code',
  decimals: 'Decimals',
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
  sideBets: 'Side bets',
  advice: 'Hints',
  startsAt: 'Starts (UTC)',
  endsAt: 'Ends (UTC)',
  rounds: 'Rounds',
  startingChips: 'Starting chips',
  entryFee: 'Entry fee',
  addedPrize: 'Added prize',
  prizePercents: 'Prize shares',
  maxEntrants: 'Most entrants',
  invited: 'Invitations',
};
export type FieldName = keyof typeof LABELS;

/** The fields that count a currency's smallest unit, if their subject has one. */
const AMOUNTS = [
  'amount',
  'wagered',
  'net',
  'pool',
  'prize',
  'maxStake',
  'dailyLoss',
  'weeklyLoss',
  'monthlyLoss',
  'minBet',
  'maxBet',
  'betStep',
  'maxSideBet',
  'entryFee',
  'addedPrize',
];

export const isAmount = (name: string): boolean => AMOUNTS.includes(name);

export function labelOf(name: string, money?: Money, write?: Write): string {
  if (name === 'id' && write?.path === '/v1/wallets') return LABELS.walletId;
  if (name === 'amount' && money?.currency) return 'Amount';
  const words = name.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).trim();
  return LABELS[name as FieldName] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

export function valueText(name: string, value: unknown, money: Money): string {
  if (typeof value === 'number') return isAmount(name) ? money.text(value) : numberText(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map((each) => valueText(name, each, money)).join(', ');
  if (name === 'sideBets') return stakeName(value as SideBetType);
  return (value as string | null) ?? 'none';
}

export function askedText(write: Write): string {
  const money = moneyOf(write);
  return Object.entries(valuesOf(write))
    .filter(([name, value]) => name !== 'rules' && value !== undefined)
    .map(([name, value]) => `${labelOf(name, money, write)}: ${valueText(name, value, money)}`)
    .join(' · ');
}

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
      {LABELS[props.name]}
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
    throw new Error(`${LABELS[name]} must be a whole number.`, { cause });
  }
}

export const timeIn = (fields: Fields, name: FieldName): string | undefined =>
  fields[name] && `${fields[name]}:00Z`;
