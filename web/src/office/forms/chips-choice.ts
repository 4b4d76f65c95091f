import type { Currency } from 'blackjack-service/client';

/** The values of the choice of chips that are no currency's code. */
export const [PLAIN, PLAY, ALL] = ['live', 'play', 'all'];

export const chipsOptions = (currencies: Currency[]): Record<string, string> => ({
  [PLAIN]: 'Plain live chips',
  ...Object.fromEntries(currencies.map(({ code }) => [code, code])),
  [PLAY]: 'Play chips',
});

/** As the API takes that choice. */
export function chipsChosen(choice?: string | null): { sandbox?: boolean; currency?: string } {
  if (!choice || choice === ALL) return {};
  return choice === PLAY ? { sandbox: true } : { currency: choice === PLAIN ? 'NONE' : choice };
}

export function chipsText({ sandbox, currency }: { sandbox?: boolean; currency?: string | null }): string {
  return sandbox ? 'Play chips' : (currency ?? 'Plain live chips');
}
