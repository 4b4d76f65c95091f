// Today's build, serving the data of a release.
import { Api, callersOf, ok, passively } from '../support/api.js';
import { serve } from '../support/command.js';
import { SERVER_URL } from '../support/database.js';
import { withoutJudgingTables } from '../support/skip-judging.js';

/** Gives `tests` the function that loads the release's data into the database at hand. CI runs them on each kind. */
export function describeOnEither(name, release, tests) {
  describe(name, () => tests(SERVER_URL ? release.serverDatabase : release.embeddedDatabase));
}

/** Requests that come together cost the service much less than the same ones in turn. */
export async function inGroups(items, work) {
  for (let first = 0; first < items.length; first += 16)
    await Promise.all(items.slice(first, first + 16).map(work));
}

export class Upgraded {
  constructor(release, { namesBeatableTables = false } = {}) {
    this.namesBeatableTables = namesBeatableTables;
    this.recorded = release.recorded;
  }

  async start(database, env = {}) {
    this.database = database;
    const start = () => serve({ ...database.env, ...env });
    this.service = await (this.namesBeatableTables ? start() : withoutJudgingTables(start));
    Object.assign(this, callersOf(this.service.url));
    const callers = Object.entries(this.recorded.callers);
    this.callers = Object.fromEntries(
      callers.map(([name, { token, id }]) => [name, new Api(this.url, token, id)]),
    );
    this.players = Object.values(this.callers).filter(({ id }) => id);
  }

  async stop() {
    await this.service?.stop();
    await this.database?.drop();
  }

  /** The session that the release left under this name, with a round under way. */
  session = (name) => ({ id: this.recorded.openSessions[name] });

  /** Plays the round out for whoever has the turn. */
  async finish(session) {
    for (;;) {
      const { round } = await this.auditor.session(session);
      if (!round.turn) return round;
      const { playerId } = round.seats.find(({ seat }) => seat === round.turn.seat);
      const player = this.players.find(({ id }) => id === playerId);
      const { legalActions, version } = await player.session(session);
      await ok(player.act(session, passively(legalActions), { expectedVersion: version }));
    }
  }

  /** The shared betting window has one of its two bets, so the other comes first. */
  async finishAll() {
    const dealt = await ok(this.callers.bob.bet(this.session('bettingWindow'), { clientSeed: 'bob' }));
    expect(dealt.round.shoe.clientSeed).toBe('bob,cat');
    for (const name of Object.keys(this.recorded.openSessions))
      expect([name, (await this.finish(this.session(name))).phase]).toEqual([name, 'settled']);
  }

  /** Closing brings out the seeds, which must be those that the release committed to. Gives the rounds. */
  async closeAndVerifyAll() {
    const open = await this.auditor.all('/v1/sessions?status=open');
    await inGroups(open, ({ id }) => ok(this.operator.delete(`/v1/sessions/${id}`)));
    const rounds = await this.auditor.all('/v1/rounds?limit=200');
    await inGroups(rounds, async (round) =>
      expect([round.id, (await this.auditor.verification(round)).status]).toEqual([
        round.id,
        round.stacked ? 'stacked' : 'verified',
      ]),
    );
    return rounds;
  }
}
