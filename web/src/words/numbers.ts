import { locale } from './language.js';

export function numberText(
  value: number | Intl.StringNumericLiteral,
  options?: Intl.NumberFormatOptions,
): string {
  return new Intl.NumberFormat(locale(), options).format(value).replace('-', '−');
}

export function chips(amount: number): string {
  return numberText(amount);
}

/** An amount counts a currency's smallest unit, so a bare "EUR" would pass cents off as euros. */
export function chipsIn(amount: number, currency: string | null): string {
  return currency ? `${chips(amount)} ${currency} units` : chips(amount);
}

export function signedChips(amount: number): string {
  return numberText(amount, { signDisplay: 'exceptZero' });
}

/** Short enough for the face of a chip. */
export function compactChips(amount: number): string {
  return amount.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });
}

/** For the label of a button that shows a chip: voice control needs the text on its face. */
export function labelledChips(amount: number): string {
  const [face, exact] = [compactChips(amount), chips(amount)];
  return face === exact ? exact : `${face} (${exact})`;
}

export function percent(fraction: number, digits = 2): string {
  return numberText(fraction, {
    style: 'percent',
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function signedPercent(fraction: number, digits = 2): string {
  return (fraction > 0 ? '+' : '') + percent(fraction, digits);
}

export function counted(count: number, noun: string): string {
  return `${chips(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function utcTime(iso: string): string {
  return iso.slice(0, 19).replace('T', ' ');
}

export function localTime(iso: string): string {
  return new Date(iso).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'medium' });
}

export function duration(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / 60_000));
  const of = (value: number, unit: string): string => numberText(value, { style: 'unit', unit });
  return minutes < 60
    ? of(minutes, 'minute')
    : `${of(Math.floor(minutes / 60), 'hour')} ${of(minutes % 60, 'minute')}`;
}
