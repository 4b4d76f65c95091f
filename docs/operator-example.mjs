// An operator's back end, from nothing to a cashed-out player, by transfers and with no wallet.
// Its chips are live and stay in the books, so do not run it against production.
// Usage: BASE_URL=http://127.0.0.1:3000 OPERATOR_KEY=… node docs/operator-example.mjs
import { randomUUID } from 'node:crypto';
import { BlackjackClient, dataOf, isProblem } from 'blackjack-service/client';

const { BASE_URL: baseUrl = 'http://127.0.0.1:3000', OPERATOR_KEY } = process.env;
if (!OPERATOR_KEY) {
  console.error('Set OPERATOR_KEY. With the embedded database it is in data/operator-key.');
  process.exit(2);
}

// 1. A key of the back end's own. A real one is made once, and kept with your other secrets.
const operator = new BlackjackClient({ baseUrl, token: OPERATOR_KEY }).api;
const staffKey = await dataOf(
  operator.POST('/v1/keys', {
    body: {
      name: 'Example back end',
      scopes: ['read', 'accounts', 'transfers', 'support'],
      expiresAt: new Date(Date.now() + 3_600_000).toISOString(),
    },
  }),
);
const backEnd = new BlackjackClient({ baseUrl, token: staffKey.key }).api;

try {
  // 2. The player behind one of your accounts.
  const { id } = await playerFor('example-account', 'Example player');
  const path = { id };
  console.log(`Player ${id}`);

  // 3. Limits, before there is anything to lose.
  const { effective } = await dataOf(
    backEnd.PATCH('/v1/players/{id}/limits', {
      params: { path },
      body: { maxStake: 1000, dailyLoss: 5000, reason: 'Limits for a new account' },
    }),
  );
  console.log(`Limits ${JSON.stringify(effective)}`);

  // 4. A deposit. It is sent twice here, as it would be after a lost reply, and is paid once.
  const paymentId = `payment-${randomUUID()}`;
  await transfer(id, paymentId, { type: 'deposit', amount: 10_000 });
  const deposit = await transfer(id, paymentId, { type: 'deposit', amount: 10_000 });
  console.log(`Deposited ${deposit.amount}, and the balance is ${deposit.balanceAfter}`);

  // 5. A launch. Send the browser to `launch.url`, or give `launch.code` to a front end of your own.
  const launch = await dataOf(
    backEnd.POST('/v1/players/{id}/launches', {
      params: { path },
      body: { tableId: 'classic', expiresInSeconds: 3600 },
    }),
  );
  await frontEnd(launch.code);

  // 6. The cash-out. It is refused while a stake is open, so finish the player's rounds first.
  await finishRounds(id);
  const withdrawal = await transfer(id, `payout-${randomUUID()}`, { type: 'withdrawal', all: true });
  console.log(`Cashed out ${-withdrawal.amount}, and the balance is ${withdrawal.balanceAfter}`);
} finally {
  await dataOf(operator.DELETE('/v1/keys/{id}', { params: { path: { id: staffKey.id } } }));
}

async function playerFor(externalId, name) {
  try {
    return await dataOf(backEnd.POST('/v1/players', { body: { name, externalId } }));
  } catch (error) {
    if (!isProblem(error, 'already-exists')) throw error;
    const { data } = await dataOf(backEnd.GET('/v1/players', { params: { query: { externalId } } }));
    return data[0];
  }
}

/** Store `paymentId` before you send it, so that a retry after a crash has the same key. */
function transfer(id, paymentId, body) {
  return dataOf(
    backEnd.POST('/v1/players/{id}/transfers', {
      params: { path: { id }, header: { 'Idempotency-Key': paymentId } },
      body: { ...body, reference: paymentId },
    }),
  );
}

/** Private sessions only: finishing a shared one would play the other players' hands too. */
async function finishRounds(playerId) {
  const query = { playerId, status: 'open', shared: false, limit: 100 };
  const { data: sessions } = await dataOf(backEnd.GET('/v1/sessions', { params: { query } }));
  for (const { id } of sessions) {
    await dataOf(
      backEnd.DELETE('/v1/sessions/{id}', {
        params: { path: { id }, query: { finish: true, reason: 'Cash-out' } },
      }),
    );
  }
}

/** What runs in the player's browser, which never sees a staff key. This player leaves in mid-hand. */
async function frontEnd(code) {
  const client = new BlackjackClient({ baseUrl });
  const { tableId } = await client.redeem(code);
  const session = await client.openSession({ tableId });
  for (const amount of [2000, 1000]) {
    try {
      await client.bet(session, [{ amount }]);
      console.log(`Bet ${amount}`);
    } catch (error) {
      if (!isProblem(error, 'limit-reached')) throw error;
      console.log(`A bet of ${amount} is refused: ${error.problem.limit} leaves ${error.problem.remaining}`);
    }
  }
  await client.signOut();
}
