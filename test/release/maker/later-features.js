// The use of all that came with 0.2.0. It follows the play in history.js.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { HOUR, underWay, until } from './history.js';

const VARIANTS = ['spanish-21', 'free-bet', 'double-exposure', 'switch'];
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

/** `backEnd` makes `desk`, which makes `reader`. `former` is revoked, and what it made is still in use. */
async function makeCredentials(api) {
  await api.staffKey('backEnd', 'operator', ['read', 'accounts', 'keys', 'webhooks']);
  await api.staffKey('desk', 'backEnd', ['read', 'accounts', 'keys']);
  await api.staffKey('reader', 'desk', ['read'], { expiresAt: inDays(30) });
  await api.staffKey('till', 'operator', ['transfers'], { reason: 'For the cashier' });
  await api.staffKey('former', 'operator', ['read', 'accounts', 'keys']);
  await api.staffKey('heir', 'former', ['read']);

  await api.player('dee', 'backEnd', { externalId: 'account-3' });
  for (const [name, by, expiresInSeconds] of [
    ['deeSecond', 'backEnd'],
    ['deeByDesk', 'desk', 86_400],
    ['deeByFormer', 'former'],
    ['deeByOperator', 'operator'],
    ['signedOut', 'operator'],
  ]) {
    const { token } = await api.call(by, 'POST', `${api.pathOf('dee')}/tokens`, {
      keepOthers: true,
      expiresInSeconds,
    });
    api.callers[name] = { token };
  }
  const { code } = await api.call('backEnd', 'POST', `${api.pathOf('dee')}/launches`, { tableId: 'classic' });
  api.callers.deeLaunched = { token: (await api.call(null, 'POST', '/v1/tokens', { code })).token };
  await api.call('signedOut', 'DELETE', '/v1/players/me/tokens/current');
  await api.call('operator', 'DELETE', `/v1/keys/${api.callers.former.keyId}`, { reason: 'Rotated' });

  // Its repeat gives a further token, so it is kept apart from the stored replies.
  const creation = await api.send('operator', 'POST', '/v1/players', { name: 'Made once' }, 'creation');
  return { creation };
}

async function playVariants(api) {
  await api.table({ id: 'charlie', rules: { decks: 8, charlieCards: 6, surrender: 'none' } });
  await api.table({ id: 'deep-shoe', rules: { penetrationPercent: 80 } });
  await api.table({ id: 'shared-switch', rules: { variant: 'switch' }, ...HOUR });
  await api.player('eve', 'operator');
  await api.transfer('eve', 'deposit', 500_000, 'payment 2', 'till');
  await api.transfer('eve', 'grant', 5000, 'welcome', 'till');

  const open = {};
  for (const tableId of [...VARIANTS, 'deep-shoe', 'las-vegas']) {
    const session = await api.open('eve', tableId);
    for (let round = 0; round < 2; round++) await api.play('eve', session, { clientSeed: `eve-${round}` });
    open[tableId] = await underWay(api, 'eve', session);
  }
  for (const [tableId, ...round] of [
    ['spanish-21', '8S KD 6S QC 7S', 'hit'],
    ['spanish-21', '6S KD 5H 6C 2D', 'double rescue'],
    ['free-bet', '6S 6D 5H TC 9D 6H', 'double'],
    ['double-exposure', 'TS TD 9H 9C', 'stand'],
    ['switch', 'TS 6H 9D 5S TH 9C 9H', 'switch stand double'],
    ['charlie', '2S TD 2H 9C 2D 2C 3S 3H', 'hit hit hit hit'],
  ]) {
    const view = await api.deal('sam', await api.open('sam', tableId), ...round);
    assert.equal(view.round.phase, 'settled', round[0]);
    await api.close('sam', view);
  }
  const finished = await underWay(api, 'eve', await api.open('eve', 'free-bet'));
  await api.keyed('operator', 'DELETE', `/v1/sessions/${finished.id}?finish=true&reason=Stuck`);

  open.doubled = await api.deal('sue', await api.open('sue', 'spanish-21'), '6S KD 5H 6C 2D QS', 'double');
  open.beforeSwitch = await api.deal('sue', await api.open('sue', 'switch'), 'TS 6H 9D 5S TH 9C 9H');
  open.sharedSwitch = await api.open('eve', 'shared-switch', true);
  await api.sit('ann', open.sharedSwitch);
  for (let view; !view?.round.turn;) {
    await api.bet('eve', open.sharedSwitch, { clientSeed: 'eve' });
    view = await api.bet('ann', open.sharedSwitch);
  }
  return open;
}

async function protectPlayers(api) {
  await api.player('lim', 'operator', { sandbox: true });
  await api.call('operator', 'PUT', `${api.pathOf('lim')}/limits`, {
    monthlyLoss: 40_000,
    reason: 'Asked by phone',
  });
  await api.call('lim', 'PUT', '/v1/players/me/limits', {
    maxStake: 2000,
    dailyLoss: 2500,
    weeklyLoss: 9000,
  });
  await api.call('lim', 'PUT', '/v1/players/me/limits', { maxStake: 2000, dailyLoss: 8000 });
  await api.close('lim', await api.deal('lim', await api.open('lim', 'classic'), 'TS TD 8H TC', 'stand'));

  await api.player('rex', 'operator');
  await api.transfer('rex', 'deposit', 20_000);
  const excluded = await underWay(api, 'rex', await api.open('rex', 'classic'));
  await api.keyed('rex', 'POST', '/v1/players/me/restrictions', {
    type: 'self-exclusion',
    until: inDays(180),
  });

  const restrictions = `${api.pathOf('dee')}/restrictions`;
  const { id } = await api.call('operator', 'POST', restrictions, { type: 'suspension', reason: 'A check' });
  await api.call('operator', 'DELETE', `${restrictions}/${id}`);
  await api.call('operator', 'PATCH', api.pathOf('dee'), { name: 'Dee Renamed' });
  await api.call('operator', 'PATCH', '/v1/tables/charlie', { paused: true });

  await api.player('erased', 'operator', { externalId: 'account-4' });
  await api.call('operator', 'DELETE', api.pathOf('erased'));
  delete api.callers.erased.id;
  return { excluded };
}

/** One is up to date and has two secrets, one is in the middle of a delivery that fails, and one is disabled. */
async function makeWebhooks(api) {
  const statuses = { steady: 200, failing: 500, disabled: 410 };
  const attempts = {};
  const receiver = createServer(async (request, response) => {
    const name = request.url.slice(1);
    const { data } = await json(request);
    attempts[name] = { id: request.headers['webhook-id'], indexes: data.map(({ index }) => index) };
    response.writeHead(statuses[name]).end();
  });
  await once(receiver.listen(0, '127.0.0.1').unref(), 'listening');

  const webhooks = {};
  const make = async (name, by, body) => {
    const url = `http://127.0.0.1:${receiver.address().port}/${name}`;
    webhooks[name] = await api.call(by, 'POST', '/v1/webhooks', { url, from: 0, ...body });
  };
  await make('steady', 'backEnd');
  await make('failing', 'operator', { types: ['transfer'] });
  await make('disabled', 'operator');
  const { secret } = await api.call('operator', 'POST', `/v1/webhooks/${webhooks.steady.id}/secret`);
  Object.assign(webhooks.steady, { secret, oldSecret: webhooks.steady.secret });

  return async function whenSettled() {
    const { length } = (await api.send('auditor', 'GET', '/v1/journal/export')).text.trim().split('\n');
    await until(async () => {
      for (const shown of (await api.call('operator', 'GET', '/v1/webhooks')).data) {
        const name = new URL(shown.url).pathname.slice(1);
        Object.assign(webhooks[name], shown, { lastAttempt: attempts[name] });
      }
      return webhooks.steady.next === length && webhooks.failing.failures && webhooks.disabled.disabledAt;
    });
    return webhooks;
  };
}

/** Gives what the tests must know besides the callers and their replies. */
export async function playLaterFeatures(api, audit) {
  const { creation } = await makeCredentials(api);
  const sessions = { ...(await playVariants(api)), ...(await protectPlayers(api)) };
  // The state file is left with stakes and shoes to watch, and with some history that it has not seen.
  await audit();
  await api.play('cat', await api.open('cat', 'european'));
  await api.keyed('till', 'POST', `${api.pathOf('eve')}/transfers`, { type: 'withdrawal', amount: 700 });

  const whenSettled = await makeWebhooks(api);
  const { code } = await api.call('backEnd', 'POST', `${api.pathOf('dee')}/launches`);
  const openSessions = Object.fromEntries(Object.entries(sessions).map(([name, { id }]) => [name, id]));
  return { creation, openSessions, launchCode: code, webhooks: await whenSettled() };
}
