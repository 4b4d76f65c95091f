import { type BlackjackClient, dataOf, type Round, type Session } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { serviceTime } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { duration } from '../words/numbers.js';
import { isIn, netOf } from './seats.js';

const TICK_MS = 10_000;

interface Tally {
  /** The number of the last round that is counted. */
  through: number;
  net: number;
  /** When the player first bet. */
  since: string | null;
}

function withRound({ net, since }: Tally, round: Round, playerId: string): Tally {
  return {
    through: round.number,
    net: net + netOf(round, playerId),
    since: since ?? (isIn(round, playerId) ? round.startedAt : null),
  };
}

/** The player's settled rounds with a number above `after`, oldest first. */
async function roundsAfter(
  { api }: BlackjackClient,
  sessionId: string,
  playerId: string,
  after: number,
): Promise<Round[]> {
  const rounds: Round[] = [];
  let cursor: string | undefined;
  do {
    const query = { sessionId, playerId, limit: after > 0 ? 10 : 200, cursor };
    const page = await dataOf(api.GET('/v1/rounds', { params: { query } }));
    rounds.push(...page.data);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && rounds.every(({ number }) => number > after));
  return rounds.filter(({ number, settledAt }) => settledAt && number > after).reverse();
}

interface SessionTallyProps {
  client: BlackjackClient;
  playerId: string;
  session: Session;
  /** The round on the felt, which counts only once it is `paid` there. */
  round: Round | null;
  paid: boolean;
}

/** What the player has won or lost in this session, and how long it is since its first bet. */
export function SessionTally({
  client,
  playerId,
  session,
  round,
  paid,
}: SessionTallyProps): JSX.Element | null {
  const money = useMoney();
  const tally = useRef<Tally>({ through: 0, net: 0, since: null });
  const through = round ? round.number - (paid ? 0 : 1) : 0;
  useLoaded(`through ${through}`, async (signal) => {
    const known = tally.current;
    if (through <= known.through) return;
    const isNext = round && paid && through === known.through + 1;
    const rounds = isNext ? [round] : await roundsAfter(client, session.id, playerId, known.through);
    const counted = rounds.filter(({ number }) => number <= through);
    if (!signal.aborted)
      tally.current = { ...counted.reduce((sum, next) => withRound(sum, next, playerId), known), through };
  });

  const [now, setNow] = useState(serviceTime);
  useEffect(() => {
    const timer = setInterval(() => setNow(serviceTime()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  const { net, since } = tally.current;
  if (!since) return null;
  const end = session.closedAt ? Date.parse(session.closedAt) : now;
  return (
    <p class="felt-note tally">
      <span>{t('table.net', { amount: money.signed(net) })}</span>{' '}
      <span>{t('table.timePlayed', { time: duration(end - Date.parse(since)) })}</span>
    </p>
  );
}
