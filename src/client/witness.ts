import type { BlackjackClient } from './client.js';
import { dataOf } from './errors.js';
import { type Hashes, WEB_CRYPTO } from './hashes.js';
import { randomHex } from './random-hex.js';
import type { Bet, PlaceBets, Round, Rules, Session } from './schema.generated.js';
import { cardsOf, shuffledCards, unshuffled } from './shuffle.js';
import { departure, type Failure, failure, shoeBeforeBet, type Sighting } from './sighting.js';

export interface Verdict {
  roundId: string;
  number: number;
  /** A `pending` round gets another verdict when its shoe is retired. */
  status: 'verified' | 'pending' | 'stacked' | 'failed';
  /** Whether this player's seed went into the shuffle. Only the bets of a shoe's first round do. */
  ownSeed: boolean;
  /** Why it failed. */
  fault?: string;
  /** The same, for a program that words it in its own way. */
  cause?: Failure['cause'];
}

export interface WitnessOptions {
  /** Those of an earlier witness of the session, to carry on after a restart. */
  sightings?: Sighting[];
  /** For where there is no Web Crypto, as on a page served over plain HTTP. */
  hashes?: Hashes;
}

/** Bets in one session, and holds each round against the commitment seen before the bet and the seed sent. */
export class Witness {
  /** The rounds that have no final verdict yet. */
  sightings: Sighting[];
  private readonly hashes: Hashes;
  private lastCheck: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: BlackjackClient,
    private readonly rules: Rules,
    { sightings = [], hashes = WEB_CRYPTO }: WitnessOptions = {},
  ) {
    this.sightings = sightings;
    this.hashes = hashes;
  }

  /** As the client's `bet`. */
  async bet(
    session: Session,
    bets: Bet[],
    { clientSeed = randomHex(), stackedCards }: Pick<PlaceBets, 'clientSeed' | 'stackedCards'> = {},
  ): Promise<Session> {
    const before = shoeBeforeBet(session, clientSeed, this.sightings);
    const after = await this.client.bet(session, bets, { clientSeed, stackedCards });
    const { id: roundId, number } = after.round!;
    if (!this.sightings.some((seen) => seen.roundId === roundId))
      this.sightings.push({
        roundId,
        number,
        ...before,
        stacked: Boolean(stackedCards?.length),
        cards: null,
      });
    return after;
  }

  /** The verdicts that this view of the session newly allows, oldest first. If it throws, it can be called again. */
  check(session: Session): Promise<Verdict[]> {
    const checking = this.lastCheck.then(() => this.checkInTurn(session));
    this.lastCheck = checking.catch(() => {});
    return checking;
  }

  private async checkInTurn(session: Session): Promise<Verdict[]> {
    const known = [...this.sightings];
    const open: Sighting[] = [];
    const verdicts: Verdict[] = [];
    const seeds = new Map<number, string | null>();
    for (const seen of known) {
      const { roundId, number, shoeNumber } = seen;
      const retired = session.status === 'closed' || session.shoe.number > shoeNumber;
      if (seen.cards ? !retired : !isSettled(seen, session)) {
        open.push(seen);
        continue;
      }
      const round = seen.cards && seeds.has(shoeNumber) ? null : await this.read(roundId, session);
      if (round) seeds.set(shoeNumber, round.shoe.serverSeed);
      const serverSeed = seeds.get(shoeNumber) ?? null;
      const dealt = {
        cards: seen.cards ?? cardsOf(round!),
        clientSeed: seen.clientSeed ?? round!.shoe.clientSeed,
      };
      const fault =
        (round && departure(seen, round)) ??
        (await this.shuffleFault({ ...seen, ...dealt }, serverSeed, retired));
      const passed = seen.stacked ? 'stacked' : serverSeed ? 'verified' : 'pending';
      verdicts.push({
        roundId,
        number,
        ownSeed: seen.ownSeed !== null,
        status: fault ? 'failed' : passed,
        ...fault,
      });
      if (!fault && passed === 'pending') open.push({ ...seen, ...dealt });
    }
    this.sightings = [...open, ...this.sightings.slice(known.length)];
    return verdicts;
  }

  private async read(id: string, { round }: Session): Promise<Round> {
    return round?.id === id
      ? round
      : dataOf(this.client.api.GET('/v1/rounds/{id}', { params: { path: { id } } }));
  }

  private async shuffleFault(
    {
      cards,
      clientSeed,
      firstCard,
      stacked,
      serverSeedHash,
    }: Sighting & { cards: string[]; clientSeed: string },
    serverSeed: string | null,
    retired: boolean,
  ): Promise<Failure | null> {
    const { rules, hashes } = this;
    if (!serverSeed) {
      const dealt = stacked ? 0 : firstCard + cards.length;
      const isDue = retired || dealt * 100 >= unshuffled(rules).length * rules.penetrationPercent;
      return isDue ? failure('seed-withheld', 'Its shoe is finished, and the seed was not shown.') : null;
    }
    if ((await hashes.sha256OfHex(serverSeed)) !== serverSeedHash)
      return failure('other-seed', 'The seed that was shown is not the one sealed before the bet.');
    if (stacked) return null;
    const due = await shuffledCards(
      rules,
      { serverSeed, clientSeed, firstCard, count: cards.length },
      hashes,
    );
    const wrong = cards.findIndex((card, index) => card !== due[index]);
    return wrong < 0
      ? null
      : failure(
          'other-card',
          `Its card ${wrong + 1} was ${cards[wrong]}, where the shuffle has ${due[wrong]}.`,
        );
  }
}

function isSettled({ roundId, number }: Sighting, { round }: Session): boolean {
  return round?.id === roundId ? round.phase === 'settled' : (round?.number ?? 0) > number;
}
