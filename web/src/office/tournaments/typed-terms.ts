import type { CreateTournament } from 'blackjack-service/client';
import { hundredthsOf } from '../../../../src/core/books/prizes.js';
import { isUuid } from '../../history/filter.js';
import { Money } from '../../words/money.js';
import { chipsChosen, PLAIN, PLAY } from '../forms/chips-choice.js';
import { amountIn, type Fields, numberIn, timeIn } from '../forms/fields.js';

export const moneyChosen = (chips = PLAIN): Money =>
  new Money({ currency: [PLAIN, PLAY].includes(chips) ? null : chips });

function sharesIn(typed = ''): number[] {
  const shares = typed.split(/[\s,;/%]+/).filter(Boolean);
  if (!shares.every((share) => /^\d*\.?\d{1,2}$/.test(share) && Number(share) > 0))
    throw new Error(
      'Prize shares are percentages above 0 with at most two decimals, such as 50, 37.5, 12.5.',
    );
  const total = shares.reduce((sum, share) => sum + hundredthsOf(Number(share)), 0) / 100;
  if (total !== 100) throw new Error(`Prize shares must add up to 100, not ${total}.`);
  return shares.map(Number);
}

/** What is not a player's id is taken for an external id. */
function invitedIn(typed?: string): string[] | undefined {
  return typed
    ?.split(/[\n,;]/)
    .map((name) => name.trim())
    .filter(Boolean)
    .map((name) => (isUuid(name) || /^external:/i.test(name) ? name : `external:${name}`));
}

export function termsIn(fields: Fields): CreateTournament {
  const { name = '', tableId = '', chips, brand, reason } = fields;
  const money = moneyChosen(chips);
  const [startsAt, endsAt = ''] = [timeIn(fields, 'startsAt'), timeIn(fields, 'endsAt')];
  if (startsAt && startsAt >= endsAt) throw new Error('The tournament must end after it starts.');
  return {
    name,
    tableId,
    ...chipsChosen(chips),
    brand,
    startsAt,
    endsAt,
    rounds: numberIn(fields, 'rounds') ?? 0,
    startingChips: numberIn(fields, 'startingChips') ?? 0,
    entryFee: amountIn(fields, 'entryFee', money) ?? 0,
    addedPrize: amountIn(fields, 'addedPrize', money) ?? 0,
    prizePercents: sharesIn(fields.prizePercents),
    maxEntrants: numberIn(fields, 'maxEntrants'),
    invited: invitedIn(fields.invited),
    reason,
  };
}
