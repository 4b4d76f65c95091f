import { dataOf, isProblem, type Round } from 'blackjack-service/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Kept } from '../account/kept.js';
import { isFramed, tellHost } from '../shell/host.js';
import type { Money } from '../words/money.js';
import { isIn, netOf } from './seats.js';
import type { Play } from './use-play.js';

type Numbered = Pick<Round, 'id' | 'number'>;

/** Tells of each of the player's rounds once. Those that the host still takes for open outlast a reload. */
class RoundNews {
  private readonly kept: Kept;
  /** The number of the last round whose start needs no telling. */
  private through: number;
  private open: Numbered[];

  constructor(
    sessionId: string,
    private readonly playerId: string | undefined,
    atLoad: Round | null,
  ) {
    this.kept = new Kept('sessionStorage', `blackjack.open-rounds.${sessionId}`);
    this.open = JSON.parse(this.kept.get() ?? '[]') as Numbered[];
    const own = isIn(atLoad, playerId) ? atLoad : null;
    this.through = own?.number ?? 0;
    if (own && own.phase !== 'settled') this.keep([...this.others(own), { id: own.id, number: own.number }]);
  }

  openBefore(number: number): Numbered[] {
    return this.open.filter((round) => round.number < number);
  }

  start(round: Round | null): void {
    if (!round || round.number <= this.through || !isIn(round, this.playerId)) return;
    const { id, number } = round;
    this.through = number;
    this.keep([...this.open, { id, number }]);
    tellHost({ type: 'round-started', roundId: id });
  }

  end(round: Round | null): void {
    if (round?.phase !== 'settled' || !this.open.some(({ id }) => id === round.id)) return;
    this.keep(this.others(round));
    tellHost({ type: 'round-ended', roundId: round.id, net: netOf(round, this.playerId) });
  }

  private others(round: Round): Numbered[] {
    return this.open.filter(({ id }) => id !== round.id);
  }

  private keep(open: Numbered[]): void {
    this.open = open;
    this.kept.set(open.length > 0 ? JSON.stringify(open) : null);
  }
}

/** Keeps the page that frames the table abreast of what the player has been shown. */
export function useHostNews(play: Play, { currency }: Money): void {
  const { client, session, playerId, dealing, isPaid, balance, needsMoney } = play;
  const [rounds] = useState(() => (isFramed ? new RoundNews(session.id, playerId, session.round) : null));

  // In this order, so that the host hears of a round's start before its stake and of its end before its payout.
  useEffect(() => rounds?.start(session.round), [session.round]);
  useEffect(() => {
    if (isPaid) rounds?.end(dealing.round);
  }, [isPaid, dealing.round?.id]);
  useEffect(() => {
    // A tournament's chips are no balance of the casino's.
    if (balance !== null && !session.tournamentId) tellHost({ type: 'balance', balance, currency });
  }, [balance]);
  // Once for each balance and each refusal, though a shared table asks for bets again every round.
  const isRefused = isProblem(play.moves.error, 'insufficient-funds');
  const calledAt = useRef<number | null>(null);
  useEffect(() => {
    const isNew = isRefused || balance !== calledAt.current;
    if (needsMoney && isNew) tellHost({ type: 'cashier' });
    if (isNew) calledAt.current = needsMoney ? balance : null;
  }, [needsMoney, isRefused, balance]);

  // A round whose end the felt has passed over, as when the page was away for it.
  useEffect(() => {
    for (const { id } of rounds?.openBefore(dealing.round?.number ?? 0) ?? [])
      dataOf(client.api.GET('/v1/rounds/{id}', { params: { path: { id } } })).then(
        (round) => rounds?.end(round),
        () => {},
      );
  }, [dealing.round?.id]);

  // The player may walk away while the last cards are being dealt.
  const latest = useRef(session.round);
  latest.current = session.round;
  useEffect(() => () => rounds?.end(latest.current), []);
}
