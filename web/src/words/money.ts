import { locale, t } from './language.js';
import { numberText } from './numbers.js';
import { readAmount } from './typed-amount.js';

/** A player, a session, a round, a table or a report's row: whatever says which chips its amounts count. */
export interface Denominated {
  currency?: string | null;
  sandbox?: boolean | null;
  tournamentId?: string | null;
}

const decimalsByCode = new Map<string, number>();

export function learnCurrencies(currencies: { code: string; decimals: number }[]): void {
  for (const { code, decimals } of currencies) decimalsByCode.set(code, decimals);
}

/** Writes and reads amounts of one kind of chips, in the present language. Every amount counts smallest units. */
export class Money {
  /** Null for plain chips, play chips and a tournament's. */
  readonly currency: string | null;

  constructor({ currency, sandbox, tournamentId }: Denominated = {}) {
    this.currency = sandbox || tournamentId ? null : (currency ?? null);
  }

  get decimals(): number {
    return (this.currency && decimalsByCode.get(this.currency)) || 0;
  }

  text(units: number): string {
    return this.withCurrency(units, this.allDecimals());
  }

  signed(units: number): string {
    return this.withCurrency(units, { ...this.allDecimals(), signDisplay: 'exceptZero' });
  }

  /** For the face of a chip: without the currency, and shortened only where that loses no digit. */
  face(units: number): string {
    const { decimals } = this;
    const isWhole = Math.round(units) % 10 ** decimals === 0;
    if (isWhole && /^-?\d{1,3}0*$/.test(String(Math.round(units))))
      return numberText(this.major(units), { notation: 'compact', maximumSignificantDigits: 3 });
    return numberText(this.major(units), {
      minimumFractionDigits: isWhole ? 0 : Math.min(decimals, 2),
      maximumFractionDigits: decimals,
      useGrouping: false,
    });
  }

  /** As it would be typed. */
  typed(units: number): string {
    return numberText(this.major(units), { ...this.allDecimals(), useGrouping: false });
  }

  /** Throws what is wrong with the text, in words for its author. */
  read(typed: string): number {
    const { decimals } = this;
    const decimalMark = numberText(0.5).charAt(1);
    const read = readAmount(this.withoutCurrency(typed), decimals, decimalMark);
    if ('units' in read) return read.units;
    const example = this.typed(decimals ? 125 * 10 ** (decimals - 1) : 1250);
    throw new Error(t(`money.${read.fault}`, { typed: typed.trim(), decimals, example }));
  }

  private allDecimals(): Intl.NumberFormatOptions {
    return { minimumFractionDigits: this.decimals, maximumFractionDigits: this.decimals };
  }

  /** As text, since dividing would round a large amount. */
  private major(units: number): Intl.StringNumericLiteral {
    return `${Math.round(units)}E-${this.decimals}` as Intl.StringNumericLiteral;
  }

  /** `Intl` takes only codes of three letters. */
  private currencyStyle(): Intl.NumberFormatOptions | null {
    const { currency } = this;
    return currency && /^[A-Z]{3}$/.test(currency) ? { style: 'currency', currency } : null;
  }

  private withCurrency(units: number, options: Intl.NumberFormatOptions): string {
    const { currency } = this;
    const amount = numberText(this.major(units), options);
    if (!currency) return amount;
    // One that was registered after this page loaded. A bare code would pass cents off as euros.
    if (!decimalsByCode.has(currency)) return t('money.units', { amount, currency });
    const style = this.currencyStyle();
    return style ? numberText(this.major(units), { ...options, ...style }) : `${amount}\u00a0${currency}`;
  }

  private withoutCurrency(typed: string): string {
    if (!this.currency) return typed;
    const symbols = (['symbol', 'narrowSymbol'] as const).map((currencyDisplay) => {
      const format = new Intl.NumberFormat(locale(), { ...this.currencyStyle(), currencyDisplay });
      return format.formatToParts(1).find(({ type }) => type === 'currency')?.value ?? '';
    });
    return [this.currency, ...symbols].reduce(
      (text, sign) => text.replace(sign.toUpperCase(), ''),
      typed.toUpperCase(),
    );
  }
}
