// A round's events as one line that a person can read. docs/storage.md specifies it, and stored rounds depend on it.
import type { GameEvent, PayoutEvent } from '../engine/events.js';
import type { Action } from '../engine/legality.js';
import type { RecordedEvent } from '../engine/record.js';

const BET = /^(\d+):bet=(\d+)((?:,\w+=\d+)*)$/;
const CARD = /^(\d+)(?:\.(\d+))?:([2-9TJQKA][CDHS])$/;
const DEALER_CARD = /^D:(up=)?([2-9TJQKA][CDHS])$/;
const ACTION = /^(\d+)(?:\.(\d+))?:([a-z-]+)(?:=(\d+))?(?:>(\d+))?(!)?$/;
const PAYOUT = /^(\d+)(?:\.(\d+))?\$(?:(\w+):)?([\w-]+)=(\d+)$/;

const place = (seat: number, hand: number | null): string => (hand ? `${seat}.${hand}` : `${seat}`);

function wordOf(event: GameEvent): string {
  switch (event.type) {
    case 'bet': {
      const sideBets = Object.entries(event.sideBets).map(([type, amount]) => `,${type}=${amount}`);
      return `${event.seat}:bet=${event.amount}${sideBets.join('')}`;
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
      const stake = event.amount ? `=${event.amount}` : '';
      const newHand = event.newHand === undefined ? '' : `>${event.newHand}`;
      return `${place(event.seat, event.hand)}:${event.action}${stake}${newHand}${event.automatic ? '!' : ''}`;
    }
    case 'payout': {
      const stake = event.for === 'hand' ? '' : `${event.for}:`;
      return `${place(event.seat, event.hand)}$${stake}${event.outcome}=${event.amount}`;
    }
  }
}

export function writeEvents(events: readonly RecordedEvent[]): string {
  const words: string[] = [];
  let { at } = events[0];
  for (const event of events) {
    if (event.at !== at) words.push(`+${Date.parse(event.at) - Date.parse(at)}`);
    at = event.at;
    words.push(wordOf(event));
  }
  return words.join(' ');
}

function sideBetsOf(list: string): Record<string, number> {
  const pairs = list.split(',').slice(1);
  return Object.fromEntries(pairs.map((pair) => pair.split('=')).map(([type, amount]) => [type, +amount]));
}

/** Fields are in the order that replies have always had them. */
function eventOf(word: string, sequence: number, at: string): RecordedEvent {
  if (word === 'D:down') return { sequence, type: 'hole-card-dealt', at };
  if (word === 'D:peek') return { sequence, type: 'dealer-peeked', at };
  let parts: RegExpExecArray | null;
  if ((parts = DEALER_CARD.exec(word)))
    return { sequence, type: parts[1] ? 'hole-card-revealed' : 'dealer-card', card: parts[2], at };
  if ((parts = CARD.exec(word)))
    return { sequence, type: 'card', seat: +parts[1], hand: +(parts[2] ?? 0), card: parts[3], at };
  if ((parts = BET.exec(word)))
    return { sequence, type: 'bet', seat: +parts[1], amount: +parts[2], sideBets: sideBetsOf(parts[3]), at };
  if ((parts = ACTION.exec(word))) {
    const [, seat, hand = 0, action, amount = 0, newHand, automatic] = parts;
    return {
      sequence,
      type: 'action',
      seat: +seat,
      hand: +hand,
      action: action as Action,
      amount: +amount,
      ...(newHand && { newHand: +newHand }),
      automatic: automatic !== undefined,
      at,
    };
  }
  if ((parts = PAYOUT.exec(word))) {
    const [, seat, hand = 0, stake = 'hand', outcome, amount] = parts;
    return {
      sequence,
      type: 'payout',
      seat: +seat,
      for: stake as PayoutEvent['for'],
      hand: stake === 'hand' ? +hand : null,
      outcome,
      amount: +amount,
      at,
    };
  }
  throw new RangeError(`event ${sequence} cannot be read`);
}

export function readEvents(line: string, startedAt: string): RecordedEvent[] {
  const events: RecordedEvent[] = [];
  let at = startedAt;
  for (const word of line.split(' ')) {
    if (word[0] === '+') at = new Date(Date.parse(at) + Number(word)).toISOString();
    else events.push(eventOf(word, events.length + 1, at));
  }
  return events;
}
