// A round's events as one line that a person can read. docs/storage.md specifies it, and stored rounds depend on it.
import type { PayoutEvent } from '../engine/events.js';
import type { Action } from '../engine/legality.js';
import type { AutomaticCause, Mover, RecordedEvent } from '../engine/record.js';

const BET = /^(\d+):bet=(\d+)(?:x(\d+))?(?:\+(\d+))?((?:,\w+=\d+)*)$/;
const CARD = /^(\d+)(?:\.(\d+))?:([2-9TJQKA][CDHS])$/;
const DEALER_CARD = /^D:(up=)?([2-9TJQKA][CDHS])$/;
const ACTION = /^(\d+)(?:\.(\d+))?:([a-z-]+)(?:=(\d+))?(?:\+(\d+))?(?:>(\d+))?(?:!([a-z-]*))?$/;
const CREDENTIAL = /^@(key:)?([\w-]+)$/;
const PAYOUT = /^(\d+)(?:\.(\d+))?\$(?:(\w+):)?([\w-]+)(?:\/([\w-]+))?=(\d+)$/;

const place = (seat: number, hand: number | null): string => (hand ? `${seat}.${hand}` : `${seat}`);

const marked = (mark: string, value: string | number | undefined): string =>
  value === undefined ? '' : `${mark}${value}`;

/** A regular expression, for SQL too, for what follows the seat's number in the word of such an action. */
export const actionPattern = (action: Action): string => `([.][0-9]+)?:${action}[=+>! ]`;

function wordOf(event: RecordedEvent): string {
  switch (event.type) {
    case 'bet': {
      const sideBets = Object.entries(event.sideBets).map(([type, amount]) => `,${type}=${amount}`);
      const stake = `${event.amount}${marked('x', event.hands)}${marked('+', event.freeBet)}`;
      return `${event.seat}:bet=${stake}${sideBets.join('')}`;
    }
    case 'card':
      return `${place(event.seat, event.hand)}:${event.card}`;
    case 'dealer-card':
      return `D:${event.card}`;
    case 'hole-card-dealt':
      return 'D:down';
    case 'dealer-peeked':
      return 'D:peek';
    case 'hole-card-revealed':
      return `D:up=${event.card}`;
    case 'action': {
      const stake = marked('=', event.amount || undefined) + marked('+', event.freeBet);
      const newHand = marked('>', event.newHand);
      const automatic = event.automatic ? `!${event.automaticBecause ?? ''}` : '';
      return `${place(event.seat, event.hand)}:${event.action}${stake}${newHand}${automatic}`;
    }
    case 'payout': {
      const stake = event.for === 'hand' ? '' : `${event.for}:`;
      return `${place(event.seat, event.hand)}$${stake}${event.outcome}${marked('/', event.bonus)}=${event.amount}`;
    }
  }
}

export function writeEvents(events: readonly RecordedEvent[]): string {
  const words: string[] = [];
  let { at } = events[0];
  let named = '';
  for (const event of events) {
    if (event.at !== at) words.push(`+${Date.parse(event.at) - Date.parse(at)}`);
    at = event.at;
    const credential = marked('@', event.tokenId) || marked('@key:', event.keyId);
    if (credential && credential !== named) words.push((named = credential));
    words.push(wordOf(event));
  }
  return words.join(' ');
}

function sideBetsOf(list: string): Record<string, number> {
  const pairs = list.split(',').slice(1);
  return Object.fromEntries(pairs.map((pair) => pair.split('=')).map(([type, amount]) => [type, +amount]));
}

/** Fields are in the order that replies have always had them. */
function eventOf(word: string, sequence: number, at: string, credential: Mover): RecordedEvent {
  if (word === 'D:down') return { sequence, type: 'hole-card-dealt', at };
  if (word === 'D:peek') return { sequence, type: 'dealer-peeked', at };
  let parts: RegExpExecArray | null;
  if ((parts = DEALER_CARD.exec(word)))
    return { sequence, type: parts[1] ? 'hole-card-revealed' : 'dealer-card', card: parts[2], at };
  if ((parts = CARD.exec(word)))
    return { sequence, type: 'card', seat: +parts[1], hand: +(parts[2] ?? 0), card: parts[3], at };
  if ((parts = BET.exec(word))) {
    const [, seat, amount, hands, freeBet, sideBets] = parts;
    return {
      sequence,
      type: 'bet',
      seat: +seat,
      amount: +amount,
      sideBets: sideBetsOf(sideBets),
      ...(hands && { hands: +hands }),
      ...(freeBet && { freeBet: +freeBet }),
      ...credential,
      at,
    };
  }
  if ((parts = ACTION.exec(word))) {
    const [, seat, hand = 0, action, amount = 0, freeBet, newHand, cause] = parts;
    return {
      sequence,
      type: 'action',
      seat: +seat,
      hand: +hand,
      action: action as Action,
      amount: +amount,
      ...(freeBet && { freeBet: +freeBet }),
      ...(newHand && { newHand: +newHand }),
      automatic: cause !== undefined,
      ...(cause === undefined && credential),
      ...(cause && { automaticBecause: cause as AutomaticCause }),
      at,
    };
  }
  if ((parts = PAYOUT.exec(word))) {
    const [, seat, hand = 0, stake = 'hand', outcome, bonus, amount] = parts;
    return {
      sequence,
      type: 'payout',
      seat: +seat,
      for: stake as PayoutEvent['for'],
      hand: stake === 'hand' ? +hand : null,
      outcome,
      ...(bonus && { bonus }),
      amount: +amount,
      at,
    };
  }
  throw new RangeError(`event ${sequence} cannot be read`);
}

/** A reader that has no use for the events' times may leave out `startedAt`. */
export function readEvents(line: string, startedAt = new Date(0).toISOString()): RecordedEvent[] {
  const events: RecordedEvent[] = [];
  let at = startedAt;
  let credential: Mover = {};
  for (const word of line.split(' ')) {
    const named = CREDENTIAL.exec(word);
    if (named) credential = named[1] ? { keyId: named[2] } : { tokenId: named[2] };
    else if (word[0] === '+') at = new Date(Date.parse(at) + Number(word)).toISOString();
    else events.push(eventOf(word, events.length + 1, at, credential));
  }
  return events;
}
