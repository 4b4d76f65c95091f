// The service names fields as a program spells them. Staff get these labels instead, in forms and in refusals.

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
  all: 'Whole balance',
  successor: 'Successor',
  live: 'Live players',
  reference: 'Reference',
  until: 'Until (UTC)',
  expiresAt: 'Expires (UTC)',
  url: 'URL',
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
  actorId: 'Actor',
};
export type LabelledName = keyof typeof LABELS;

export function labelFor(name: string): string {
  if (Object.hasOwn(LABELS, name)) return LABELS[name as LabelledName];
  const words = name.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The field at a JSON pointer, such as `/rules/maxHands` or `/scopes/2`. */
export const fieldAt = (pointer: string): string =>
  pointer.split('/').findLast((part) => /\D/.test(part)) ?? 'the request';

export const fieldLabel = (pointer: string): string => labelFor(fieldAt(pointer));

/** Only whole words in camel case change, so an address, an id and anything in quotes stay as they are. */
export function withLabels(detail: string): string {
  return detail.replace(/(?<=^|[\s(`])[a-z]{2,}(?:[A-Z][a-z]+\d*)+(?=$|[\s,;:)`]|\.(\s|$))/g, (name) =>
    labelFor(name).replace(/^./, (first) => first.toLowerCase()),
  );
}
