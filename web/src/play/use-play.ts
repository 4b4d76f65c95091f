import {
  type Action,
  type BlackjackClient,
  isProblem,
  type Problem,
  type Round,
  type Session,
  type Table,
} from 'blackjack-service/client';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { leastStake } from '../../../src/core/engine/movements.js';
import { closureText } from '../account/balance.js';
import type { Visitor } from '../account/visitor.js';
import type { RoundEvent } from '../felt/scene.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { leaveTable } from './leave.js';
import { shortageText } from './out-of-chips.js';
import { parsePracticeCards } from './practice-cards.js';
import { comingRound, hasChangedHands, isIn, ownSeats, payoutOf } from './seats.js';
import { useAccount } from './use-account.js';
import { type BetSlip, useBetSlip } from './use-bet-slip.js';
import { type Dealing, useDealing } from './use-dealing.js';
import { type Findings, useFairPlay } from './use-fair-play.js';
import { type LiveSession, useLiveSession } from './use-live-session.js';
import { type Moves, useMoves } from './use-moves.js';
import { type Seating, useSeating } from './use-seating.js';
import { useShownBalance } from './use-shown-balance.js';

/** What a page that is built on the game shows between rounds. A `hindrance` holds the next bet back. */
export interface Interlude {
  content: ComponentChildren;
  hindrance?: string;
}

/** A game as its viewer is to see it, and what the viewer can do there. */
export interface Play {
  client: BlackjackClient;
  table: Table;
  session: Session;
  /** Undefined for staff, who only watch. */
  playerId: string | undefined;
  live: LiveSession;
  dealing: Dealing;
  /** Those that are shown, less a seat's that has changed hands: its new holder would seem to have played them. */
  events: RoundEvent[];
  slip: BetSlip;
  seating: Seating;
  moves: Moves;
  findings: Findings;
  /** Without the payouts that the felt has yet to show. Null where there is none to show. */
  balance: number | null;
  /** The player's wallet has yet to tell its balance. */
  lacksBalance: boolean;
  playsHere: boolean;
  /** The round on the felt is settled, and all of it is shown. */
  isPaid: boolean;
  /** That round, if the player was in it. */
  ownResult: Round | null;
  isOwnTurn: boolean;
  /** The table takes bets on the player's seats, though the player may have a `hindrance`. */
  isBetting: boolean;
  mayBet: boolean;
  /** Why the player cannot bet, if it cannot. */
  hindrance: string | null;
  restriction: string | null;
  realityCheck: Problem | null;
  interlude?: Interlude;
  isShort: boolean;
  /** Only a deposit lets the player go on as it meant to. */
  needsMoney: boolean;
  practiceCards: string;
  setPracticeCards: (typed: string) => void;
  bet: () => void;
  act: (action: Action) => void;
  playOn: () => void;
  leave: () => void;
}

/** It stays the same while others bet and play. */
function decisionIn(session: Session, { openSeats }: BetSlip): string {
  const { round, legalActions, costs } = session;
  if (openSeats.length > 0) return `bet ${comingRound(session)}`;
  if (legalActions.length > 0) return `act ${round?.id} ${round?.events.length} ${JSON.stringify(costs)}`;
  return `wait ${round?.id} ${round?.phase === 'settled'}`;
}

export function usePlay(
  visitor: Visitor,
  table: Table,
  first: Session,
  interludeIn?: (session: Session) => Interlude,
): Play {
  const { client } = visitor;
  const playerId = visitor.player?.id;
  const money = useMoney();
  const live = useLiveSession(client, first);
  const { session } = live;
  const account = useAccount(visitor, live);
  const dealing = useDealing(client, session, playerId);
  const { round, shown, caughtUp } = dealing;
  const balance = useShownBalance(session, dealing, account, playerId);
  const slip = useBetSlip(session, table, playerId);
  const [practiceCards, setPracticeCards] = useState('');
  const restriction = account.restrictions.length > 0 ? closureText(account) : null;
  const situation = [decisionIn(session, slip), slip.wagers, practiceCards, restriction, live.connected];
  const moves = useMoves(client, live, account, JSON.stringify(situation));
  const seating = useSeating(client, live, playerId, slip, moves);
  const fairPlay = useFairPlay(client, table, session, !moves.busy);

  const isOpen = session.status === 'open';
  const allShown = !round || shown.length === round.events.length;
  const isPaid = allShown && round?.phase === 'settled';
  const isInRound = isIn(round, playerId);
  const isBetting =
    slip.openSeats.length > 0 && (allShown || round.phase === 'betting') && (caughtUp || session.shared);

  const shortage =
    account.knowsBalance && isBetting && (isPaid || !isInRound) ? shortageText(session, table, money) : null;
  // A wallet's balance is only its latest word, so the wallet alone refuses a bet. It may not have a payout yet.
  const isShort = shortage !== null && !account.hasWallet;
  const isWalletShort =
    shortage !== null && (session.balance ?? 0) + payoutOf(round, playerId) < leastStake(table);
  const isRefused = account.hasWallet && isProblem(moves.error, 'insufficient-funds');
  const isMoney = !session.sandbox && !session.tournamentId;
  const realityCheck = isOpen && isProblem(moves.error, 'reality-check-due') ? moves.error.problem : null;
  const interlude = isBetting ? interludeIn?.(session) : undefined;
  const hindrance =
    restriction ??
    (realityCheck && t('table.realityCheckDue')) ??
    interlude?.hindrance ??
    (isShort ? shortage : null);

  const hasBalance = isOpen || session.closedBecause === 'played-out';

  return {
    client,
    table,
    session,
    playerId,
    live,
    dealing,
    events: shown.filter((event) => !('seat' in event && hasChangedHands(session, round, event.seat))),
    slip,
    seating,
    moves,
    findings: fairPlay.findings,
    balance: hasBalance ? balance : null,
    lacksBalance: isOpen && !account.knowsBalance,
    playsHere:
      playerId !== undefined && isOpen && (!session.shared || ownSeats(session, playerId).length > 0),
    isPaid,
    ownResult: isPaid && isInRound ? round : null,
    isOwnTurn: caughtUp && session.legalActions.length > 0,
    isBetting,
    mayBet: isBetting && !hindrance,
    hindrance,
    restriction,
    realityCheck,
    interlude,
    isShort: isShort && !restriction,
    needsMoney: isMoney && !restriction && (isShort || isRefused || (isWalletShort && !moves.busy)),
    practiceCards,
    setPracticeCards,
    bet: () =>
      moves.run(async () => {
        // Before the request, since the stream may bring the cards ahead of its reply.
        scrollTo(0, 0);
        const stackedCards = parsePracticeCards(practiceCards, table.rules);
        live.accept(await fairPlay.bet(session, slip.wagers, { stackedCards }));
        setPracticeCards('');
      }),
    act: (action) =>
      moves.run(async () => {
        // Insurance stakes what the question named, though the funds may have changed since.
        const amount = action === 'insurance' ? session.costs.insurance : undefined;
        live.accept(await client.act(session, action, amount));
      }),
    playOn: () => moves.run(() => client.acknowledgeRealityCheck()),
    leave: () => moves.run(() => leaveTable(client, session, playerId!, fairPlay)),
  };
}
