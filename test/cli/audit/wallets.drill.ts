import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rollbackIdOf } from '../../../src/api/wallets/transaction-ids.js';
import { runAudit } from '../../../src/cli/audit/run.js';
import { Service } from '../../../src/cli/audit/service.js';
import { WAITS } from '../../../src/runtime/waits.js';
import { eventually, ok, outcome, passively, times } from '../../support/api.js';
import { fails, passes, throughRelay, useAuditors } from '../../support/auditing.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, temporaryFolder } from '../../support/database.js';
import { sized } from '../../support/drill.js';
import { AUDITOR_KEY } from '../../support/process.js';
import { useService } from '../../support/service.js';
import { connectWallet } from '../../support/wallet.js';

const SETTINGS = { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };
const DOWN = [500, {}];
const newAuditor = useAuditors();
const boldly = (actions) =>
  actions.find((action) => /^(double|split|insurance)$/.test(action)) ?? passively(actions);

/** Reads only so many old entries again. Gives the faults. */
async function auditShare(url, { state }, leastShare) {
  const faults = [];
  const report = {
    progress() {},
    say() {},
    fault: (text) => faults.push(text),
    isClean: () => !faults.length,
  };
  await runAudit(new Service(url, AUDITOR_KEY), { state, leastShare }, report);
  return faults;
}

describe('a history of wallet players', () => {
  const world = useService(SETTINGS, { walletReplyMs: 10_000 });
  const folder = temporaryFolder();
  const TABLES = ['ledger', 'wallet_transactions', 'accounts'];
  const earlier = newAuditor();
  let wallet, spare, player, chipsPlayer, doubled, won, lost, open, rolledBack, refused, middle;

  const where = (round, type) => `round_id = '${round.id}' AND type = '${type}'`;
  const change = (set, which) => `UPDATE wallet_transactions SET ${set} WHERE ${which}`;
  const remove = (which) => `DELETE FROM wallet_transactions WHERE ${which}`;
  const copy = (changes, which) => `
    INSERT INTO wallet_transactions SELECT copy.* FROM wallet_transactions t,
      jsonb_populate_record(t, '${JSON.stringify(changes)}') copy WHERE t.id = (SELECT id FROM wallet_transactions WHERE ${which} LIMIT 1)`;

  beforeAll(async () => {
    [wallet, spare] = [await connectWallet(world.operator), await connectWallet(world.operator)];
    player = await wallet.newPlayer(10_000_000, { externalId: 'customer-7' });
    chipsPlayer = await world.livePlayer();
    await chipsPlayer.play(await chipsPlayer.open());
    const { id: tableId } = await world.operator.table({
      betSeconds: 600,
      sideBets: ['perfectPairs'],
      maxSideBet: 500,
    });
    const shared = await chipsPlayer.open({ tableId, shared: true });
    const guests = [player, await spare.newPlayer()];
    for (const guest of guests) await ok(guest.sit(shared));
    const bets = [{ amount: 1000, sideBets: { perfectPairs: 100 } }];
    for (const each of [...guests, chipsPlayer]) await ok(each.bet(shared, { bets }));
    await ok(world.operator.delete(`/v1/sessions/${shared.id}?finish=true`));
    const session = await player.open();
    while (!doubled || !won || !lost) {
      const { round } = await player.play(session, {}, doubled ? passively : boldly);
      const [{ wagered, payout }] = round.seats;
      if (wagered === 2000) doubled = round;
      else if (wagered === 1000 && payout > 0) won = round;
      else if (wagered === 1000) lost = round;
    }
    // The period's edge falls between this round's debit and its credit.
    let straddling;
    while ((straddling = await ok(player.bet(session))).legalActions.length === 0);
    middle = await world.nextMoment();
    await player.finish(straddling);
    while ((open = await ok(player.bet(session))).legalActions.length === 0);
    open = open.round;

    // These come last, where neither the ledger nor the journal shows that anything happened.
    const another = await player.open();
    for (const answer of [DOWN, [403, { message: 'No.' }]]) {
      wallet.intercept = ({ type }) => (type === 'debit' ? answer : undefined);
      expect(await outcome(player.bet(another))).toMatch(/wallet-/);
    }
    const path = `/v1/wallets/${wallet.id}/transactions`;
    await eventually(async () => (await world.auditor.all(`${path}?state=pending`)).length === 0);
    [[rolledBack], [refused]] = await Promise.all(
      ['rolled-back', 'refused'].map((state) => world.auditor.all(`${path}?state=${state}`)),
    );
    await world.tamper(TABLES.map((name) => `CREATE TABLE saved_${name} AS TABLE ${name}`).join(';'));
    expect(await earlier(world.url)).toMatchObject(passes());
  });

  afterEach(() =>
    world.tamper(
      TABLES.map((name) => `DELETE FROM ${name}; INSERT INTO ${name} TABLE saved_${name}`).join(';'),
    ),
  );
  afterAll(() => {
    wallet.close();
    spare.close();
    removeFolder(folder);
  });

  test('passes, whole and in shares, with no call to a wallet and no external id in the state', async () => {
    const [audit, calls] = [newAuditor(), wallet.calls.length];
    const count = (type) => [...wallet.calls, ...spare.calls].filter((call) => call.type === type).length;
    const summary = `${count('debit')} debits, ${count('credit')} credits, 1 rollbacks`;
    expect(await audit(world.url)).toMatchObject(passes(summary));
    expect(await audit(world.url)).toMatchObject(passes('0 debits, 0 credits, 0 rollbacks'));
    for (let run = 0; run < 8; run++) expect(await auditShare(world.url, audit, 2)).toEqual([]);
    expect(wallet.calls).toHaveLength(calls);
    expect(readFileSync(audit.state, 'utf8')).not.toContain('customer-7');
    for (const round of [doubled, won, lost])
      expect(await world.auditor.verification(round)).toMatchObject({ status: 'verified' });
  });

  test('passes when each export of transactions is cut after a few lines', async () => {
    const cut = (url, body, response) =>
      /transactions\/export/.test(url) &&
      response.end(
        String(body)
          .split(/(?<=\n)/, 4)
          .join(''),
      );
    expect(await throughRelay(world.url, cut, newAuditor())).toMatchObject(passes('1 rollbacks'));
  });

  async function verify(period, edit = (lines) => lines) {
    const { digest, to, openStakesAtEnd } = await world.auditor.read(`/v1/reports/reconciliation?${period}`);
    const query = new URLSearchParams(`sandbox=false&${period}`);
    query.set('to', to);
    const [rounds, ledger] = [join(folder, 'rounds'), join(folder, 'ledger')];
    writeFileSync(rounds, (await world.auditor.get(`/v1/rounds/export?${query}`)).text);
    const lines = edit(await world.auditor.lines(`/v1/ledger/export?${query}`));
    writeFileSync(ledger, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    return {
      openStakesAtEnd,
      ...(await blackjack(['verify', rounds, '--ledger', ledger, '--digest', digest])),
    };
  }

  test('verify passes its exports, on either side of a round under way, and misses no credit', async () => {
    for (const period of ['', `to=${middle}`, `from=${middle}`])
      expect(await verify(period)).toMatchObject({
        code: 0,
        openStakesAtEnd: 1000,
        stdout: expect.stringContaining('0 faults, 1000 chips at stake in 1 unsettled rounds'),
      });
    const without = (lines) =>
      lines.filter((line) => line.roundId !== won.id || line.type !== 'wallet-credit');
    expect(await verify('', without)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(`round ${won.id} does not match the ledger: .*wallet-credit`),
    });
  });

  /** Each gives the round that must be named, and the SQL. */
  const TAMPERING = {
    "a debit's amount": () => [won, change('amount = 900', where(won, 'debit'))],
    'a debit that is gone': () => [won, remove(where(won, 'debit'))],
    "an open round's debit that is gone": () => [open, remove(where(open, 'debit'))],
    'a staked debit that is refused': () => [won, change("state = 'refused'", where(won, 'debit'))],
    'a staked debit that is pending': () => [
      won,
      change("state = 'pending', due_at = '2999-01-01'", where(won, 'debit')),
    ],
    'a staked debit that is rolled back too': () => {
      const [{ id }] = wallet.calls.filter(
        ({ type, round }) => type === 'debit' && round === `${won.sessionId}:${won.number}`,
      );
      return [
        won,
        copy({ id: rollbackIdOf(id), type: 'rollback', debit_id: id, round_id: null }, `id = '${id}'`),
      ];
    },
    'a second debit with no stake': () => [won, copy({ id: randomUUID() }, where(won, 'debit'))],
    'a refused debit that is done': () => [refused, change("state = 'done'", `id = '${refused.id}'`)],
    'a rolled-back debit that is done': () => [
      rolledBack,
      change("state = 'done'", `id = '${rolledBack.id}'`),
    ],
    'a rollback that is gone': () => [rolledBack, remove("type = 'rollback'")],
    "a rollback's amount": () => [rolledBack, change('amount = 5000', "type = 'rollback'")],
    'one debit that pays two stakes': () => [
      doubled,
      `UPDATE ledger SET reference = (SELECT min(reference) FROM ledger WHERE ${where(doubled, 'wallet-debit')})
        WHERE ${where(doubled, 'wallet-debit')}`,
    ],
    "a credit's amount": () => [won, change('amount = amount + 1', where(won, 'credit'))],
    'a credit that is gone': () => [won, remove(where(won, 'credit'))],
    'a credit that is refused': () => [won, change("state = 'refused'", where(won, 'credit'))],
    "a credit's id": () => [won, change('id = gen_random_uuid()', where(won, 'credit'))],
    'a second credit': () => [won, copy({ id: randomUUID() }, where(won, 'credit'))],
    'a credit to another wallet': () => [won, change(`wallet_id = '${spare.id}'`, where(won, 'credit'))],
    'a credit of 0 that is gone': () => [lost, remove(where(lost, 'credit'))],
    'a credit of 0 that pays': () => [lost, change('amount = 1', where(lost, 'credit'))],
    "a credit's ledger entry that is gone": () => [
      won,
      `DELETE FROM ledger WHERE ${where(won, 'wallet-credit')}`,
    ],
    "a debit's ledger entry that is gone": () => [
      won,
      `DELETE FROM ledger WHERE ${where(won, 'wallet-debit')}`,
    ],
    'a debit that is larger than its stake in both places': () => [
      won,
      `${change('amount = 1100', where(won, 'debit'))};
       UPDATE ledger SET amount = 1100, balance_after = 1100 WHERE ${where(won, 'wallet-debit')}`,
    ],
  };

  test.each(Object.keys(TAMPERING))(
    '%s fails a first audit, a later one and the reconciliation',
    async (what) => {
      const [named, sql] = TAMPERING[what]();
      await world.tamper(sql);
      // A debit that was never staked knows its round only by name.
      const fault = fails(`round ${named.round ?? named.id}`);
      expect(await newAuditor()(world.url)).toMatchObject(fault);
      expect(await earlier(world.url)).toMatchObject(fault);
      const { ok, faults } = await world.auditor.read('/v1/reports/reconciliation');
      expect(ok).toBe(false);
      expect(faults).toContainEqual(
        expect.objectContaining(named.round ? { playerId: player.id } : { roundId: named.id }),
      );
    },
  );

  test('a debit that names another round fails', async () => {
    await world.tamper(change("round = 'another:1'", where(won, 'debit')));
    expect(await newAuditor()(world.url)).toMatchObject(fails(`round ${won.id}.*another:1`));
  });

  test('a player cannot be given a wallet, which would hide its balance', async () => {
    await world.tamper(`UPDATE accounts SET wallet_id = '${wallet.id}' WHERE id = '${chipsPlayer.id}'`);
    expect(await newAuditor()(world.url)).toMatchObject(fails(`${chipsPlayer.id} is live with the wallet`));
  });
});

describe('during play', () => {
  const world = useService(SETTINGS, WAITS);

  test('with one wallet failing now and then, runs raise no alarm and read every transaction once', async () => {
    const wallets = [await connectWallet(world.operator), await connectWallet(world.operator)];
    let calls = 0;
    // It takes some of the calls that it fails, and is slow with others.
    wallets[1].intercept = (_, { answer }) => {
      if (++calls % 3 === 0) return calls % 2 ? DOWN : (answer(), DOWN);
      if (calls % 7 === 0) return new Promise((resolve) => setTimeout(() => resolve(answer()), 600));
    };
    let playing = true;
    const play = times(4, async (index) => {
      const player = await wallets[index % 2].newPlayer(100_000_000);
      const sessions = [await player.open(), await player.open()];
      await times(2, async (place) => {
        for (let view = sessions[place]; playing;) {
          const bets = [{ amount: 1000 }, { amount: 500 }];
          const reply = await (view.legalActions.length > 0
            ? player.act(view, boldly(view.legalActions))
            : player.bet(view, { bets }));
          if (reply.body.code !== 'wallet-unavailable') view = await ok(reply);
        }
      });
    });
    const [audit, inShares, runs] = [newAuditor(), newAuditor(), []];
    while (runs.length < sized(3, 8)) {
      runs.push(await audit(world.url));
      expect(await auditShare(world.url, inShares, 50)).toEqual([]);
      expect(await world.auditor.read('/v1/reports/reconciliation')).toMatchObject({ ok: true, faults: [] });
    }
    playing = false;
    await play;
    wallets[1].close();
    runs.push(await audit(world.url));
    wallets[0].close();

    for (const run of runs) expect(run).toMatchObject(passes());
    const read = (type) =>
      runs.reduce((sum, { stdout }) => sum + Number(stdout.match(`(\\d+) ${type}s`)[1]), 0);
    const { rows } = await world.sql('SELECT type, count(*)::int FROM wallet_transactions GROUP BY type');
    expect(rows).toHaveLength(3);
    for (const { type, count } of rows) expect([type, read(type)]).toEqual([type, count]);
  }, 600_000);
});
