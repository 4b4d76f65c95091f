import { dataOf } from '../../../src/client/index.js';
import { axeViolations, button, cardsOf, sees } from '../../support/browser.js';
import { PLAIN_RULES } from '../table/rounds.js';

const MARKUP = '<img src=x onerror=alert(1)>';

export function testSharedTable(site, world) {
  function createTable(id, seconds) {
    const body = { id, rules: PLAIN_RULES, betSeconds: seconds, turnSeconds: seconds };
    return dataOf(site.client(world.operator.token).api.POST('/v1/tables', { body }));
  }

  const inLobby = async (name) => site.openAs((await world.signUp(name)).token, '/');

  async function openShared(name, tableId) {
    const page = await inLobby(name);
    await button(page.getByRole('region', { name: `${tableId} table` }), 'Open a shared table').click();
    await button(page, 'Bet 100').waitFor();
    const auditor = site.client(world.auditor.token);
    const sessionId = page.url().split('/').at(-1);
    const sessionWhen = async (holds) => {
      for await (const session of auditor.watch(sessionId)) if (holds(session)) return session;
    };
    return { page, sessionId, sessionWhen };
  }

  test('two browsers take turns at one table, and see the same cards', async () => {
    await createTable('patient', 600);
    const { page: host, sessionWhen } = await openShared('Host', 'patient');
    const guest = await inLobby('Guest');
    await guest.getByRole('link', { name: 'Join patient 1 of 7 seats: Host' }).click();
    await button(guest, 'Sit at seat 3').click();
    await sees(host, 'Guest');
    const players = [
      { page: host, other: guest, name: 'Host', seat: 1, turns: 0, balance: 100_000 },
      { page: guest, other: host, name: 'Guest', seat: 3, turns: 0, balance: 100_000 },
    ];

    // A shared shoe cannot be stacked, so rounds are played until each has had a turn.
    for (let number = 1; players.some(({ turns }) => turns === 0); number++) {
      await button(host, 'Bet 100').click();
      await sees(guest.getByRole('timer'), /^(600|5\d\d) seconds left/);
      await button(guest, 'Bet 100').click();
      for (const player of players) {
        const { page, other, name, seat } = player;
        const { round } = await sessionWhen(
          ({ round }) => round.number === number && (round.phase === 'settled' || round.turn?.seat >= seat),
        );
        if (round.turn?.seat !== seat) continue;
        await sees(other, `Waiting for ${name}.`);
        expect(await button(other, 'Stand').isDisabled()).toBe(true);
        await button(page, 'Stand').click();
        player.turns++;
      }

      const { round } = await sessionWhen(({ round }) => round.phase === 'settled');
      for (const [index, player] of players.entries()) {
        player.balance += round.seats[index].net;
        await player.page.locator(`a[href$="${round.id}"]`).waitFor();
        await sees(player.page, /You (win \d+|lose \d+|break even)\. Place your bets/);
        await sees(
          player.page,
          `Round ${number} came from the shoe sealed before your bet, shuffled with your seed.`,
        );
        await sees(player.page, `Play chips ${player.balance.toLocaleString('en')}`);
      }
      expect(await cardsOf(host, 'Dealer')).toHaveLength(round.dealer.cards.length);
      for (const hand of ['Dealer', 'Seat 1, hand', 'Seat 3, hand'])
        expect(await cardsOf(guest, hand)).toEqual(await cardsOf(host, hand));
    }

    expect(await axeViolations(guest)).toEqual([]);
    await button(guest, 'Leave').click();
    await button(host, 'Sit at seat 3').waitFor();
  });

  test('the timer decides for a player who does not move', async () => {
    await createTable('hurried', 1);
    const { page, sessionWhen } = await openShared('Dawdler', 'hurried');
    const actionsOf = ({ events }) => events.flatMap(({ action }) => action ?? []).join();
    let round;
    do {
      const number = (round?.number ?? 0) + 1;
      await button(page, 'Bet 100').click();
      ({ round } = await sessionWhen(({ round }) => round?.number === number && round.phase === 'settled'));
    } while (actionsOf(round) !== 'stand');
    await page.getByText('Seat 1 stands automatically. Time ran out.').waitFor({ state: 'attached' });
    await sees(page, 'Time ran out, so the table chose “Stand” for you.');
    expect(round.events).toContainEqual(expect.objectContaining({ action: 'stand', automatic: true }));
  });

  test('a player who loses a seat is told', async () => {
    const { page, sessionId } = await openShared('Idler', 'Classic');
    const params = { path: { id: sessionId, seat: 1 } };
    await site.client(world.operator.token).api.DELETE('/v1/sessions/{id}/seats/{seat}', { params });
    await sees(page, 'You lost seat 1.');
  });

  test('a name that is markup stays text: in the header, the lobby and at the table', async () => {
    const { page: named, sessionId } = await openShared(MARKUP, 'Classic');
    const lobby = await inLobby('Onlooker');
    await sees(lobby, `1 of 7 seats: ${MARKUP}`);
    const watcher = await site.signIn('Auditor’s key', world.auditor.token, `/#/play/${sessionId}`);
    await sees(watcher.locator('.felt'), MARKUP);
    expect(await watcher.locator('.felt button').count()).toBe(0);

    for (const page of [named, lobby, watcher]) expect(await page.locator('img[src="x"]').count()).toBe(0);
  });
}
