// The play that fills the database. Stacked cards go to the seats, the upcard, the seats again and the hole card.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const SIDE_BETS = { perfectPairs: 50, twentyOnePlusThree: 100, luckyLucky: 20 };
const THREE_SEATS = [{ amount: 500, sideBets: SIDE_BETS }, { amount: 200 }, { amount: 1000, seat: 6 }];
export const HOUR = { betSeconds: 3600, turnSeconds: 3600 };

export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert(tries < 300, `still not so: ${holds}`);
    await sleep(100);
  }
}

/** Days before the rest, so that its keys have expired and its sessions have been abandoned. */
export async function playEarlierDay(api) {
  await api.player('ann', 'operator', { externalId: 'account-1' });
  await api.player('bob', 'operator', { name: 'Bób "the Ace", 二世 🂡', externalId: 'account-2' });
  await api.player('cat', 'operator', { name: '=1+1' });
  await api.player('sam');
  await api.player('sue', 'operator', { sandbox: true });
  await api.player('pat');
  await api.transfer('ann', 'deposit', 1_000_000, 'payment 1');
  await api.transfer('bob', 'deposit', 1_000_000_000_000);
  await api.transfer('cat', 'deposit', 200_000, 'a "quoted", reference');

  await api.table({
    id: 'slow',
    name: 'Slow',
    sideBets: Object.keys(SIDE_BETS),
    rules: { decks: 2, penetrationPercent: 75 },
    ...HOUR,
  });
  await api.table({ id: 'quick', betSeconds: 1, turnSeconds: 1, seats: 3 });
  await api.table({ id: 'short-shoe', rules: { decks: 1, penetrationPercent: 30, blackjackPays: '6:5' } });
  await api.table({ id: 'original-bets', rules: { holeCard: 'no-peek-original-bets' } });
  await api.table({
    id: 'liberal',
    betStep: 20,
    rules: {
      surrender: 'early',
      surrenderAfterHit: true,
      doubleAnyCards: true,
      hitSplitAces: true,
      splitBy: 'rank',
      tieReturns: 'half',
      blackjackTie: 'lose',
    },
  });

  const session = await api.open('ann', 'short-shoe');
  for (let round = 0; round < 8; round++) await api.play('ann', session, { clientSeed: `seed-${round}` });
  await api.open('bob', 'classic');
  await api.deal('sam', await api.open('sam', 'classic'), '8S 6D 8H TC 2C', 'split');
  await underWay(api, 'cat', await api.open('cat', 'european'));
}

export const allAbandoned = (api) =>
  until(async () => (await api.call('auditor', 'GET', '/v1/sessions?status=open')).data.length === 0);

/** Bets until a round is left waiting for a decision. */
export async function underWay(api, by, session) {
  const view = await api.bet(by, session, { clientSeed: 'under-way' });
  return view.round.turn ? view : underWay(api, by, session);
}

async function playRareHands(api) {
  const deal = async (by, ...round) => {
    const view = await api.deal(by, ...round);
    assert.equal(view.round.phase, 'settled', round[1]);
    return view;
  };
  const vegas = await api.open('sam', 'las-vegas');
  await deal('sam', vegas, '8S 6D 8H TC 8D 3C TD TH 9S 7C', 'split split double stand stand');
  await deal('sam', vegas, 'AS 6D AH TC AD 9C TD 5H 7C', 'split split');
  await deal('sam', vegas, 'TS AD 9H KC', 'insurance');
  await deal('sam', vegas, 'TS AD 9H 7C', 'insurance stand');
  await deal('sam', vegas, 'AS AD KH 7C', 'even-money');
  await deal('sam', vegas, 'AS AD KH QC', 'decline-insurance');
  await deal('sam', vegas, 'AS 9D KH 7C');
  await deal('sam', vegas, 'TS TD 6H 9C', 'surrender');
  await deal('sam', vegas, 'TS TD 6H 9C KD', 'hit');
  await deal('sam', vegas, '7S TH 5C 7S 7S TD 6C TC 7D 9D', 'hit stand double', { bets: THREE_SEATS });
  await api.deal('sam', vegas, 'TS AD 9H KC');
  await api.act('sam', vegas, 'insurance', { amount: 120 });
  await api.close('sam', vegas);

  await deal('sue', await api.open('sue', 'european'), '6S TD 5H AC 9C', 'double');
  await deal('sue', await api.open('sue', 'original-bets'), '8S TD 8H AC 3C 9C TH', 'split double stand');
  const liberal = await api.open('sue', 'liberal');
  await deal('sue', liberal, 'TS AD 6H KC', 'surrender');
  await deal('sue', liberal, 'TS TD 9H 9C', 'decline-surrender stand');
  await deal('sue', liberal, '2S 9D 3H 9C 6D TC', 'hit double');
  await deal('sue', liberal, 'TS 9D 2H 9C 4D', 'hit surrender');

  // Two bets leave 200 chips, which is less than half of the last.
  const classic = await api.open('pat', 'classic');
  await deal('pat', classic, 'TS TD 8H TC', 'stand', { bets: [{ amount: 50_000 }] });
  const cutShort = await deal('pat', classic, 'TS AD 9H KC', 'insurance', { bets: [{ amount: 49_800 }] });
  assert.equal(cutShort.balance, 600);
}

async function playPrivately(api) {
  const shortShoe = await api.open('bob', 'short-shoe');
  for (let round = 0; round < 8; round++) await api.play('bob', shortShoe, { clientSeed: `bob-${round}` });
  await api.close('operator', shortShoe);
  const atlantic = await api.open('cat', 'atlantic-city');
  for (let round = 0; round < 5; round++) await api.play('cat', atlantic, { bets: THREE_SEATS });
  await api.close('cat', atlantic);
  await api.play('sue', await api.open('sue', 'single-deck'));
}

async function playTogether(api) {
  const slow = await api.open('ann', 'slow', true);
  await api.sit('bob', slow, 4);
  await api.sit('bob', slow);
  for (let round = 0; round < 3; round++) {
    await api.bet('bob', slow, { bets: THREE_SEATS.slice(0, 2), clientSeed: 'bob' });
    await api.play('ann', slow, { clientSeed: 'ann' });
  }
  for (const [by, seat] of [
    ['bob', 4],
    ['bob', 2],
    ['ann', 1],
  ])
    await api.leave(by, slow, seat);

  // One seat never bets and the other never decides, so the timer does both.
  const quick = await api.open('cat', 'quick', true);
  await api.sit('ann', quick);
  for (let events = []; !events.some(({ automatic }) => automatic);) {
    await api.bet('cat', quick);
    await until(async () => (await api.session('cat', quick)).round.phase === 'settled');
    ({ events } = (await api.session('cat', quick)).round);
  }
  await api.close('operator', quick);
}

/** Gives the sessions that are left with a round under way. */
async function leaveRoundsOpen(api) {
  const secretShoe = await api.open('ann', 'atlantic-city');
  for (let round = 0; round < 3; round++) await api.play('ann', secretShoe, { clientSeed: 'secret' });
  await underWay(api, 'ann', secretShoe);
  const split = await api.deal(
    'sam',
    await api.open('sam', 'classic'),
    '8S 6D 8H TC 3C TD 9S 7C',
    'split double',
  );
  const insurance = await api.deal('sue', await api.open('sue', 'classic'), 'TS AD 9H KC');
  const retiredTable = await underWay(api, 'cat', await api.open('cat', 'short-shoe'));
  await api.call('operator', 'DELETE', '/v1/tables/short-shoe');

  const sharedTurn = await api.open('ann', 'slow', true);
  await api.sit('bob', sharedTurn);
  for (let settled = 0; ; settled++) {
    await api.bet('ann', sharedTurn, { clientSeed: 'ann' });
    const view = await api.bet('bob', sharedTurn, { bets: THREE_SEATS.slice(0, 1) });
    if (settled > 0 && view.round.turn) break;
    await api.finish(view);
  }

  const bettingWindow = await api.open('bob', 'slow', true);
  await api.sit('cat', bettingWindow, 5);
  await api.bet('cat', bettingWindow, { clientSeed: 'cat' });

  const sessions = { secretShoe, split, insurance, retiredTable, sharedTurn, bettingWindow };
  return Object.fromEntries(Object.entries(sessions).map(([name, { id }]) => [name, id]));
}

export async function playLastDay(api) {
  api.replies = api.replies.filter(({ path }) => path.endsWith('/transfers'));
  const { token } = await api.call('operator', 'POST', `/v1/players/${api.callers.ann.id}/tokens`);
  api.callers.replaced = { token: api.callers.ann.token };
  api.callers.ann.token = token;

  await playRareHands(api);
  await playPrivately(api);
  await playTogether(api);
  await api.transfer('ann', 'withdrawal', 25_000, 'payout 1');
  await api.transfer('pat', 'deposit', 5000);
  return leaveRoundsOpen(api);
}
