import { MINUTE_MS } from '../../../src/core/books/durations.js';
import { locale } from './language.js';

export function numberText(
  value: number | Intl.StringNumericLiteral,
  options?: Intl.NumberFormatOptions,
): string {
  return new Intl.NumberFormat(locale(), options).format(value).replace('-', '−');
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

export function utcTime(iso: string): string {
  return iso.slice(0, 19).replace('T', ' ');
}

export function localTime(iso: string): string {
  return new Date(iso).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'medium' });
}

export function duration(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / MINUTE_MS));
  const of = (value: number, unit: string): string => numberText(value, { style: 'unit', unit });
  return minutes < 60
    ? of(minutes, 'minute')
    : `${of(Math.floor(minutes / 60), 'hour')} ${of(minutes % 60, 'minute')}`;
}
