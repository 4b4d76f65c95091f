import type { Session, Table } from 'blackjack-service/client';
import { useState } from 'preact/hooks';
import { useMoney } from '../words/money-context.js';
import { denominations } from './rack.js';
import { comingRound, middleSeat, ownSeats, seatsOpenToBets } from './seats.js';
import {
  readBet,
  type Spot,
  type Wager,
  wagerOn,
  wagersIn,
  withAmount,
  withChip,
  without,
} from './wagers.js';

export interface BetSlip {
  /** The seats that the player may bet on now. */
  openSeats: number[];
  /** On those seats only. They stay after a round, so that it takes one press to bet the same again. */
  wagers: Wager[];
  chip: number;
  /** The seat that a typed bet is for, which is the last that got a chip. */
  typingSeat: number;
  typed: string;
  /** Why the typed text is no bet. Nothing may be sent while there is one. */
  fault: Error | null;
  pickChip: (chip: number) => void;
  place: (seat: number, spot: Spot) => void;
  /** Puts the smallest bet on a seat that was just taken. */
  start: (seat: number) => void;
  type: (text: string) => void;
  /** Makes one step to undo of all that was typed, unless it has a fault. */
  endTyping: () => void;
  undo: () => void;
  clear: () => void;
}

function firstWagers(session: Session, table: Table, playerId: string | undefined): Wager[] {
  const last = wagersIn(session.round, playerId);
  if (last.length > 0) return last;
  const seats = session.shared ? ownSeats(session, playerId) : [middleSeat(table)];
  return seats.map((seat) => ({ seat, amount: table.minBet, sideBets: {} }));
}

/** A new language starts the page afresh, and must not change the bet that is being made. */
let lastSlip: { owner: string; wagers: Wager[] } | undefined;

export function useBetSlip(session: Session, table: Table, playerId: string | undefined): BetSlip {
  const money = useMoney();
  const owner = `${playerId} ${session.id} ${comingRound(session)}`;
  const [steps, setSteps] = useState(() => [
    lastSlip?.owner === owner ? lastSlip.wagers : firstWagers(session, table, playerId),
  ]);
  const [lastDraft, setDraft] = useState<{ seat: number; text: string } | null>(null);
  const [chip, pickChip] = useState(() =>
    denominations(table, money).findLast((value) => value <= table.minBet)!,
  );
  const openSeats = seatsOpenToBets(session, table, playerId);
  const isOpen = ({ seat }: { seat: number }): boolean => openSeats.includes(seat);

  const draft = lastDraft && isOpen(lastDraft) ? lastDraft : null;
  const read = draft?.text.trim() ? readBet(draft.text, table, money) : null;
  const fault = read instanceof Error ? read : null;
  const withDraft = (wagers: Wager[]): Wager[] => {
    if (!draft) return wagers;
    return typeof read === 'number' ? withAmount(wagers, draft.seat, read) : without(wagers, draft.seat);
  };
  const change = (next: (wagers: Wager[]) => Wager[]): void => {
    setSteps((all) => [next(fault ? all[0] : withDraft(all[0])), ...all]);
    setDraft(null);
  };

  const wagers = withDraft(steps[0]).filter(isOpen);
  lastSlip = wagers.length > 0 ? { owner, wagers } : undefined;
  const lastSeat = steps.find((step) => step.some(isOpen))?.findLast(isOpen)?.seat;
  const typingSeat = draft?.seat ?? lastSeat ?? openSeats[Math.floor((openSeats.length - 1) / 2)];
  const amount = wagerOn(wagers, typingSeat)?.amount;
  return {
    openSeats,
    wagers,
    chip,
    typingSeat,
    typed: draft?.text ?? (amount ? money.typed(amount) : ''),
    fault,
    pickChip,
    place: (seat, spot) => change((known) => withChip(known, table, seat, spot, chip)),
    start: (seat) => change((known) => withAmount(without(known, seat), seat, table.minBet)),
    type: (text) => setDraft({ seat: typingSeat, text }),
    endTyping: () => draft && !fault && change((known) => known),
    undo: () => (draft ? setDraft(null) : setSteps((all) => (all.length > 1 ? all.slice(1) : [[]]))),
    clear: () => change(() => []),
  };
}
