// What today's defaults make of data from before them.
import { ok, outcome } from '../support/api.js';
import { release, RELEASES } from '../support/released.js';
import { describeOnEither, Upgraded } from './upgraded.js';

const BEATABLE_BUILT_INS = ['atlantic-city', 'las-vegas', 'single-deck'];
const HOUR_MS = 3_600_000;

/** `beatable` are the operator's tables that deal past one round. `underWay` is a live player's, at a built-in one. */
const TABLES = {
  '0.1.0': { beatable: ['slow'], underWay: { ann: 'secretShoe' } },
  '0.2.0': { beatable: ['slow', 'deep-shoe'], underWay: { ann: 'secretShoe', eve: 'las-vegas' } },
};

function tablesAfterUpgrade(released, load) {
  const now = new Upgraded(released, { namesBeatableTables: true });
  const { beatable, underWay } = TABLES[released.version];
  beforeAll(async () => now.start(await load()));
  afterAll(() => now.stop());

  test("the three that a program beats are not live, and all of the operator's own are", async () => {
    const notLive = (await now.auditor.all('/v1/tables')).filter(({ live }) => !live);
    expect(notLive.map(({ id }) => id).sort()).toEqual(BEATABLE_BUILT_INS);
    const { ann } = now.callers;
    expect((await ann.play(await ann.open({ tableId: 'slow' }))).round.phase).toBe('settled');
  });

  test('the start names the live ones that can be beaten', async () => {
    for (const id of beatable)
      await now.service.prints(
        new RegExp(`Table ${id} is live and can be beaten\\. A program could win about \\d`),
      );
    // One has the default terms, and the other is retired.
    for (const id of ['quick', 'short-shoe', ...BEATABLE_BUILT_INS])
      expect(now.service.stdout).not.toContain(`Table ${id} `);
  });

  test("a live player's round at one of the three is finished and paid, and the next bet is refused", async () => {
    for (const [name, sessionName] of Object.entries(underWay)) {
      const [player, session] = [now.callers[name], now.session(sessionName)];
      const [before, { tableId }] = [await player.balance(), await player.session(session)];
      expect(BEATABLE_BUILT_INS).toContain(tableId);
      const { phase, seats } = await now.finish(session);
      expect([phase, await player.balance()]).toEqual(['settled', before + seats[0].payout]);
      expect(await outcome(player.bet(session))).toBe('403 table-not-offered');
      expect(await outcome(player.post('/v1/sessions', { tableId }))).toBe('403 table-not-offered');
    }
  });

  test('play chips still play there, and so do live ones once staff make the table live', async () => {
    const { ann, sam } = now.callers;
    expect((await sam.play(await sam.open({ tableId: 'las-vegas' }))).round.phase).toBe('settled');
    await ok(now.operator.patch('/v1/tables/atlantic-city', { live: true }));
    expect((await ann.play(now.session('secretShoe'))).round.phase).toBe('settled');
  });
}

for (const released of RELEASES)
  describeOnEither(`the tables of ${released.version}`, released, (load) =>
    tablesAfterUpgrade(released, load),
  );

describeOnEither('revoking a staff key of 0.2.0', release('0.2.0'), (load) => {
  const now = new Upgraded(release('0.2.0'));
  const { callers, launchCode, stoppedAt, webhooks } = now.recorded;
  const ITS_KEYS = ['desk', 'reader'];
  const ITS_TOKENS = ['dee', 'deeSecond', 'deeLaunched', 'deeByDesk'];
  const OTHERS = ['heir', 'deeByFormer', 'deeByOperator', 'ann'];
  const NOTHING = { keys: 0, tokens: 0, launches: 0, webhooks: 0, wallets: 0 };

  // Time stands still while the clock is behind the closed books, so the launch code's minute does not run out.
  beforeEach(async () => now.start(await load({ time: Date.parse(stoppedAt) - HOUR_MS })));
  afterEach(() => now.stop());

  const revoke = ({ keyId }, query = '') => ok(now.operator.delete(`/v1/keys/${keyId}${query}`));
  const deliveringWebhooks = async () =>
    (await now.operator.all('/v1/webhooks')).filter(({ disabledAt }) => !disabledAt).map(({ id }) => id);
  async function expectAnswers(names, status) {
    for (const name of names)
      expect([name, (await now.callers[name].get('/v1/rounds')).status]).toEqual([name, status]);
  }

  test('ends what it made before the upgrade, to any depth, and nothing else', async () => {
    const ended = { keys: ITS_KEYS.length, tokens: ITS_TOKENS.length, launches: 1, webhooks: 1, wallets: 0 };
    expect(await revoke(callers.backEnd)).toMatchObject({ ended, handedOver: NOTHING });
    await expectAnswers(['backEnd', ...ITS_KEYS, ...ITS_TOKENS], 401);
    expect((await now.anyone.redeem(launchCode)).status).toBe(401);
    expect(await deliveringWebhooks()).toEqual([webhooks.failing.id]);
    await expectAnswers(OTHERS, 200);
  });

  test('with a successor leaves all that working, until the successor is revoked', async () => {
    const successor = await now.operator.newKey(['read', 'accounts', 'keys', 'webhooks']);
    expect(await revoke(callers.backEnd, `?successor=${successor.id}`)).toMatchObject({ ended: NOTHING });
    await expectAnswers([...ITS_KEYS, ...ITS_TOKENS], 200);
    expect((await ok(now.anyone.redeem(launchCode))).playerId).toBe(callers.dee.id);
    expect(await deliveringWebhooks()).toContain(webhooks.steady.id);

    await revoke({ keyId: successor.id });
    await expectAnswers([...ITS_KEYS, ...ITS_TOKENS], 401);
    await expectAnswers(OTHERS, 200);
  });
});
