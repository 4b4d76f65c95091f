// The service's refusals name fields as a program spells them. Staff, who read them, get these labels instead.

const LABELS: Record<string, string> = {
  minBet: 'smallest bet',
  maxBet: 'largest bet',
  betStep: 'bet step',
  maxSideBet: 'largest side bet',
  sideBets: 'side bets',
  betSeconds: 'seconds to bet',
  turnSeconds: 'seconds to decide',
  maxStake: 'stake in one round',
  dailyLoss: 'daily loss',
  weeklyLoss: 'weekly loss',
  monthlyLoss: 'monthly loss',
  maxOpenRounds: 'rounds at once',
  minRoundSeconds: 'seconds between rounds',
  realityCheckMinutes: 'minutes between reality checks',
  actorId: 'actor',
  subjectId: 'subject',
  startsAt: 'start',
  endsAt: 'end',
  expiresAt: 'expiry',
  prizePercents: 'prize shares',
};

const spacedOut = (name: string): string => name.replace(/[A-Z]|\d+/g, (part) => ` ${part.toLowerCase()}`);
const labelOf = (name: string): string => (Object.hasOwn(LABELS, name) ? LABELS[name] : spacedOut(name));

/** The label of the field at a JSON pointer, such as `/rules/maxHands`, to start a sentence with. */
export function fieldLabel(pointer: string): string {
  const name = pointer.split('/').findLast((part) => /\D/.test(part));
  return labelOf(name ?? 'the request').replace(/^./, (first) => first.toUpperCase());
}

/** Only whole words in camel case change, so an address, an id and anything in quotes stay as they are. */
export function withLabels(detail: string): string {
  return detail.replace(/(?<=^|[\s(`])[a-z]{2,}(?:[A-Z][a-z]+\d*)+(?=$|[\s,;:)`]|\.(\s|$))/g, labelOf);
}
