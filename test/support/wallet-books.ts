import { sum } from './api.js';

const total = (rows, field) => sum(rows.map((row) => row[field]));

function* faultsOfRound(round, seats, { staked, credits }) {
  const ofRound = (calls) => calls.filter((call) => call.round === round);
  const [wagered, payout] = [total(seats, 'wagered'), total(seats, 'payout')];
  const debited = total(ofRound(staked), 'amount');
  if (debited !== wagered) yield `round ${round} wagered ${wagered}, and its debits took ${debited}`;
  const [paid, due] = [ofRound(credits), Math.min(seats.length, 1)];
  if (paid.length !== due) yield `round ${round} has ${paid.length} credits, not ${due}`;
  else if (paid.some(({ amount, roundId }) => amount !== payout || roundId !== seats[0].roundId))
    yield `round ${round} paid ${payout}, and its credit is ${JSON.stringify(paid[0])}`;
}

function* faultsOfPlayer(wallet, playerId, start, books) {
  const own = (rows) => rows.filter((row) => row.playerId === playerId);
  const [seats, ledger, calls] = [books.seats, books.ledger, [...wallet.applied.values()]].map(own);
  const [debits, credits] = ['debit', 'credit'].map((type) => calls.filter((call) => call.type === type));
  const stakedIds = ledger.filter(({ type }) => type === 'wallet-debit').map(({ reference }) => reference);

  for (const { id } of debits) {
    const isStaked = stakedIds.includes(id);
    if (isStaked === wallet.rolledBack.has(id))
      yield `debit ${id} is ${isStaked ? 'both staked and' : 'neither staked nor'} rolled back`;
  }
  for (const id of stakedIds) if (!wallet.applied.has(id)) yield `debit ${id} is staked, but was never taken`;

  const staked = debits.filter(({ id }) => stakedIds.includes(id));
  for (const round of new Set([...seats, ...staked, ...credits].map(({ round }) => round))) {
    const inRound = seats.filter((seat) => seat.round === round);
    yield* faultsOfRound(round, inRound, { staked, credits });
  }

  const [balance, expected] = [
    wallet.balances.get(playerId),
    start + total(seats, 'payout') - total(seats, 'wagered'),
  ];
  if (balance !== expected)
    yield `the wallet has ${balance} for ${playerId}, and the rounds make it ${expected}`;
  if (total(ledger, 'amount') !== 0) yield `the ledger of ${playerId} ends at ${total(ledger, 'amount')}`;
}

/**
 * What is wrong between a model wallet and the service's books, once no round is under way and no call is due.
 * `starts` has each player's first balance. `books` has the `pending` transactions, the `ledger`, and the `seats` of
 * the stored rounds, each with its `round` and `roundId`.
 */
export const faultsAtRest = (wallet, starts, books) => [
  ...books.pending.map(({ type, id }) => `${type} ${id} is still pending`),
  ...[...starts].flatMap(([playerId, start]) => [...faultsOfPlayer(wallet, playerId, start, books)]),
];
