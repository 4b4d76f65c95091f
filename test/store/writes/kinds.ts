// An example of each kind of condition and write. Each is a function of a new id, so no two share a row.
import { randomUUID } from 'node:crypto';
import { rowsOf } from '../../../src/core/history/round-row.js';
import { play } from '../../../src/core/play/moves.js';
import { newSession } from '../../../src/core/play/session.js';
import { ANN, at, START } from '../../support/pure-play.js';

const THEN = new Date(START).toISOString();
const NOBODY = '00000000-0000-7000-8000-000000000000';

const player = (id) => `INSERT INTO players (id, name, created_at) VALUES ('${id}', 'Old', now());`;
const account = (id) => `${player(id)}
  INSERT INTO accounts (id, player_id, chips, balance, last_round_at) VALUES ('${id}', '${id}', 'live', 50, now() - interval '1 hour');`;
const table = (id) => `
  INSERT INTO tables (id, name, rules, min_bet, max_bet, bet_step, seats, side_bets, max_side_bet, advice, bet_seconds,
                      turn_seconds, live, created_at)
  VALUES ('${id}', 'Old', '{}', 10, 100, 10, 1, '{}', 0, true, 15, 30, false, now());`;
const session = (id) => `${account(id)} ${table(id)}
  INSERT INTO sessions (id, table_id, owner_id, shared, sandbox, status, version, changed_at, seated, state)
  VALUES ('${id}', '${id}', '${id}', false, true, 'open', 3, '${THEN}', '{}', 'old');`;
const token = (id, maker = 'NULL') =>
  `${player(id)} INSERT INTO tokens (hash, player_id, id, created_at, made_by) VALUES ('${id}', '${id}', '${id}', now(), ${maker});`;
const key = (id, belongings = 'NULL') =>
  `INSERT INTO staff_keys (id, hash, name, scopes, created_at, belongings) VALUES ('${id}', '${id}', 'Old', '{}', now(), ${belongings});`;
const webhook = (id) =>
  `INSERT INTO webhooks (id, url, types, secret, next_index, due_at, created_at) VALUES ('${id}', 'old', '{}', 'old', 0, now(), now());`;
const wallet = (id) =>
  `INSERT INTO wallets (id, url, secret, created_at) VALUES ('${id}', 'old', 'old', now());`;
const debit = (id) => `
  INSERT INTO wallet_transactions (id, wallet_id, player_id, type, state, amount, round, table_id, due_at, created_at)
  VALUES ('${id}', '${id}', '${id}', 'debit', 'pending', 10, 'old', 'old', now(), now());`;
const tournament = (id) => `${table(id)}
  INSERT INTO tournaments (id, name, table_id, chips, starts_at, ends_at, rounds, starting_chips, entry_fee, added_prize, created_at)
  VALUES ('${id}', 'Old', '${id}', 'live', now(), '2999-01-01', 3, 100, 0, 0, now());`;
const entry = (id) => `${tournament(id)} ${player(id)}
  UPDATE tournaments SET entrants = 1 WHERE id = '${id}';
  INSERT INTO tournament_entries VALUES ('${id}', '${id}', '${id}', 100, 70, NULL, 1, 3);`;

const has = (rows) => `EXISTS (SELECT FROM ${rows})`;
const lacks = (rows) => `NOT ${has(rows)}`;

/** `given` makes its rows. The condition holds with `fields`, and does not with `unlike` as well. */
export const CONDITIONS = {
  'token-works': (id) => ({ given: token(id), fields: { hash: id }, unlike: { hash: 'other' } }),
  'staff-key-works': (id) => ({ given: key(id), fields: { hash: id }, unlike: { hash: 'other' } }),
  'idempotency-key-unused': (id) => ({
    given: `INSERT INTO idempotency_keys VALUES ('${id}', '${id}');`,
    fields: { id: NOBODY },
    unlike: { id },
  }),
  'player-unchanged': (id) => ({
    given: player(id),
    fields: { playerId: id, standingVersion: 0 },
    unlike: { standingVersion: 1 },
  }),
  'session-unchanged': (id) => ({
    given: session(id),
    fields: { id, version: 3, changedAt: START },
    unlike: { version: 2 },
  }),
  funds: (id) => ({
    given: account(id),
    fields: { accountId: id, least: 50, most: 50 },
    unlike: { lossLimits: { dailyLoss: 49 } },
  }),
  'rounds-apart': (id) => ({
    given: account(id),
    fields: { accountId: id, seconds: 60 },
    unlike: { seconds: 7200 },
  }),
  'sitting-shorter': (id) => ({
    given: `${account(id)}
      UPDATE accounts SET last_round_at = now(), sitting_since = now() - interval '1 hour' WHERE id = '${id}';`,
    fields: { accountId: id, minutes: 120 },
    unlike: { minutes: 30 },
  }),
  'open-rounds': (id) => ({
    given: `INSERT INTO open_stakes VALUES ('${id}', '${id}', '${id}');`,
    fields: { playerId: id, most: 1 },
    unlike: { most: 0 },
  }),
  'open-sessions': (id) => ({ given: session(id), fields: { playerId: id, most: 1 }, unlike: { most: 0 } }),
  'session-current': (id) => ({
    given: `${session(id)} UPDATE players SET recent_sessions = '{${NOBODY},${id}}' WHERE id = '${id}';`,
    fields: { playerId: id, sessionId: id },
    unlike: { sessionId: NOBODY },
  }),
  'nothing-to-resume': (id) => ({
    given: session(id),
    fields: { playerId: id, tableId: 'other' },
    unlike: { tableId: id },
  }),
  'table-open': (id) => ({
    given: table(id),
    fields: { id, chips: 'sandbox', forBet: true },
    unlike: { chips: 'live' },
  }),
  'table-unchanged': (id) => ({
    given: table(id),
    fields: { id, name: 'Old', paused: false, live: false },
    unlike: { paused: true },
  }),
  'staff-key-revocable': (id) => ({ given: key(id), fields: { id }, unlike: { id: NOBODY } }),
  wallets: (id) => ({ given: wallet(id), fields: { most: 10_000 }, unlike: { most: 0 } }),
  'wallet-unchanged': (id) => ({ given: wallet(id), fields: { id, version: 0 }, unlike: { version: 1 } }),
  'idempotency-key-free': (id) => ({
    given: `${debit(id)} UPDATE wallet_transactions SET key_id = id, due_at = now() + interval '1 day' WHERE id = '${id}';`,
    fields: { id: NOBODY, playerId: id },
    unlike: { id },
  }),
  'transaction-pending': (id) => ({ given: debit(id), fields: { id, playerId: id }, unlike: { id: NOBODY } }),
  'nothing-pending': (id) => ({
    given: debit(id),
    fields: { playerId: NOBODY, walletId: id },
    unlike: { playerId: id },
  }),
  'tournament-enterable': (id) => ({
    given: entry(id),
    fields: { id, playerId: NOBODY, most: 1 },
    unlike: { most: 0 },
  }),
  'tournament-uncancelled': (id) => ({ given: tournament(id), fields: { id }, unlike: { id: NOBODY } }),
  'tournament-closable': (id) => ({
    given: `${tournament(id)} UPDATE tournaments SET has_bets = true WHERE id = '${id}';`,
    fields: { id, onlyUnplayed: false },
    unlike: { onlyUnplayed: true },
  }),
  'tournament-paid': (id) => ({ given: entry(id), fields: { id, entries: 0 }, unlike: { entries: 1 } }),
  'no-unpaid-entry': (id) => ({ given: entry(id), fields: { playerId: NOBODY }, unlike: { playerId: id } }),
  'no-open-tournament': (id) => ({
    given: tournament(id),
    fields: { tableId: 'other' },
    unlike: { tableId: id },
  }),
  webhooks: (id) => ({ given: webhook(id), fields: { most: 10_000 }, unlike: { most: 0 } }),
  'webhook-claimed': (id) => ({ given: webhook(id), fields: { id, claim: 0 }, unlike: { claim: 1 } }),
  'webhook-reached': (id) => ({ given: webhook(id), fields: { id, index: 0 }, unlike: { index: 1 } }),
  'replicas-silent': () => ({
    given: 'DELETE FROM replicas;',
    fields: { pulse: '0 0' },
    unlike: { pulse: '1 1' },
  }),
  'not-recovering': () => ({ given: 'UPDATE journal_head SET recovering = false;', fields: {} }),
};

function settledRound(id) {
  const circumstances = at(0);
  const bet = { type: 'bet', bets: [{ amount: 10 }], stackedCards: ['AS', '6D', 'KH', '9C'] };
  const { session } = play(newSession(id, ANN, false, circumstances), bet, { ...ANN, id }, circumstances);
  return rowsOf({ ...session.round, id });
}

const newRow = (id, version) => ({ id, version, status: 'open', dueAt: null, seated: '{}', state: 'new' });
const score = (id) => ({
  tournamentId: id,
  playerId: id,
  sessionId: id,
  chips: 50,
  finalChips: 30,
  roundsLeft: 2,
});
const TERMS = {
  name: 'New',
  startsAt: THEN,
  endsAt: '2999-01-01',
  rounds: 3,
  startingChips: 100,
  entryFee: 0,
  addedPrize: 0,
  prizePercents: [62.5, 37.5],
  invited: null,
};
const credential = (id) => ({ id, hash: id, expiresAt: THEN, madeBy: null });

/** `written` is true once the write has been made, and not before. */
export const WRITES = {
  'create-session': (id) => ({
    given: player(id) + table(id),
    fields: { ...newRow(id, 0), tableId: id, ownerId: id, shared: false, sandbox: true },
    written: has(`sessions WHERE id = '${id}'`),
  }),
  'update-session': (id) => ({
    given: session(id),
    fields: newRow(id, 4),
    written: has(`sessions WHERE id = '${id}' AND state = 'new'`),
  }),
  'invite-players': (id) => ({
    given: session(id),
    fields: { id, version: 4, state: 'new', viewers: `{${id}}` },
    written: has(`sessions WHERE id = '${id}' AND state = 'new' AND viewers = '{${id}}'`),
  }),
  'give-up-session': (id) => ({
    given: session(id),
    fields: { id },
    written: has(`sessions WHERE id = '${id}' AND (status, version) = ('closed', 4)`),
  }),
  'join-session': (id) => ({
    given: session(id),
    fields: { sessionId: id, playerId: id },
    written: has(`session_players WHERE player_id = '${id}'`),
  }),
  'make-current': (id) => ({
    given: session(id),
    fields: { sessionId: id, playerId: id },
    written: has(`players WHERE id = '${id}' AND recent_sessions = '{${id}}'`),
  }),
  'open-stake': (id) => ({
    fields: { sessionId: id, roundId: id, playerId: id },
    written: has(`open_stakes WHERE round_id = '${id}'`),
  }),
  'settle-round': (id) => ({
    given: session(id),
    fields: { round: settledRound(id) },
    written: has(`rounds WHERE id = '${id}'`),
  }),
  'reveal-seed': (id) => ({
    given: session(id),
    fields: { sessionId: id, shoeNumber: 1, serverSeed: 'seed' },
    written: has(`revealed_seeds WHERE session_id = '${id}'`),
  }),
  'create-account': (id) => ({
    given: player(id),
    fields: { id, playerId: id, chips: 'live' },
    written: has(`accounts WHERE id = '${id}'`),
  }),
  'move-chips': (id) => ({
    given: account(id),
    fields: { accountId: id, type: 'deposit', amount: 7 },
    written: has(
      `accounts a JOIN ledger l ON l.player_id = a.id WHERE id = '${id}' AND balance = 57 AND balance_after = 57`,
    ),
  }),
  'count-sittings': (id) => ({
    given: account(id),
    fields: { accountId: id },
    written: has(`accounts WHERE id = '${id}' AND sitting_loss = 0`),
  }),
  'create-player': (id) => ({ fields: { id, name: 'New' }, written: has(`players WHERE id = '${id}'`) }),
  'rename-player': (id) => ({
    given: player(id),
    fields: { playerId: id, name: 'New' },
    written: has(`players WHERE id = '${id}' AND name = 'New'`),
  }),
  'set-standing': (id) => ({
    given: player(id),
    fields: { playerId: id, standing: {} },
    written: has(`players WHERE id = '${id}' AND standing = '{}'`),
  }),
  'erase-player': (id) => ({
    given: player(id),
    fields: { playerId: id },
    written: has(`players WHERE id = '${id}' AND erased_at IS NOT NULL`),
  }),
  'create-token': (id) => ({
    given: player(id),
    fields: { ...credential(id), playerId: id, maxLive: 20 },
    written: has(`tokens WHERE hash = '${id}'`),
  }),
  'end-token': (id) => ({
    given: token(id),
    fields: { hash: id },
    written: lacks(`tokens WHERE hash = '${id}'`),
  }),
  'end-orphaned-tokens': (id) => ({
    given: key(id, `'ended'`) + token(id, `'${id}'`),
    fields: {},
    written: lacks(`tokens WHERE hash = '${id}'`),
  }),
  'create-launch': (id) => ({
    given: player(id),
    fields: { ...credential(id), playerId: id, tokenSeconds: 60 },
    written: has(`launches WHERE hash = '${id}'`),
  }),
  'use-launch': (id) => ({
    given: `${player(id)} INSERT INTO launches VALUES ('${id}', '${id}', NULL, 60, now());`,
    fields: { hash: id },
    written: lacks(`launches WHERE hash = '${id}'`),
  }),
  'sign-out': (id) => ({
    given: token(id),
    fields: { playerIds: [id] },
    written: lacks(`tokens WHERE hash = '${id}'`),
  }),
  'create-key': (id) => ({
    fields: { ...credential(id), name: 'New', scopes: ['read'] },
    written: has(`staff_keys WHERE id = '${id}'`),
  }),
  'note-key-use': (id) => ({
    given: key(id),
    fields: { id },
    written: has(`staff_keys WHERE id = '${id}' AND last_used_at IS NOT NULL`),
  }),
  'revoke-key': (id) => ({
    given: key(id),
    fields: { id, handsOver: false },
    written: has(`staff_keys WHERE id = '${id}' AND belongings = 'ended'`),
  }),
  'revoke-key-alone': (id) => ({
    given: key(id),
    fields: { id },
    written: has(`staff_keys WHERE id = '${id}' AND revoked_at IS NOT NULL`),
  }),
  'create-currency': (id) => ({
    fields: { code: id, decimals: 2 },
    written: has(`currencies WHERE code = '${id}' AND decimals = 2`),
  }),
  'create-table': (id) => ({
    fields: { table: { ...at(0).table, id, live: true } },
    written: has(`tables WHERE id = '${id}'`),
  }),
  'change-table': (id) => ({
    given: table(id),
    fields: { id, bindsBets: true, name: 'New', paused: true, live: true },
    written: has(`tables WHERE id = '${id}' AND name = 'New'`),
  }),
  'retire-table': (id) => ({
    given: table(id),
    fields: { id },
    written: has(`tables WHERE id = '${id}' AND retired_at IS NOT NULL`),
  }),
  'create-tournament': (id) => ({
    given: table(id),
    fields: { id, chips: 'live', terms: { ...TERMS, tableId: id } },
    written: has(`tournaments WHERE id = '${id}' AND prize_percents = '{62.5, 37.5}' AND invited IS NULL`),
  }),
  'enter-tournament': (id) => ({
    given: tournament(id) + player(id),
    fields: score(id),
    written: has(`tournament_entries WHERE tournament_id = '${id}' AND number = 1`),
  }),
  'score-entry': (id) => ({
    given: entry(id),
    fields: score(id),
    written: has(`tournament_entries WHERE tournament_id = '${id}' AND (chips, final_chips) = (50, 30)`),
  }),
  'note-tournament-bet': (id) => ({
    given: tournament(id),
    fields: { id },
    written: has(`tournaments WHERE id = '${id}' AND has_bets`),
  }),
  'close-tournament': (id) => ({
    given: tournament(id),
    fields: { id, cancels: true },
    written: has(`tournaments WHERE id = '${id}' AND cancelled`),
  }),
  'pay-entries': (id) => ({
    given: entry(id),
    fields: { id, prizes: [{ playerId: id, prize: 7 }] },
    written: has(`tournaments WHERE id = '${id}' AND paid = 1 AND settled_at IS NOT NULL`),
  }),
  'create-wallet': (id) => ({
    fields: { id, url: 'new', secret: 'new' },
    written: has(`wallets WHERE id = '${id}'`),
  }),
  'redirect-wallet': (id) => ({
    given: wallet(id),
    fields: { id, url: 'new' },
    written: has(`wallets WHERE id = '${id}' AND url = 'new' AND version > 0`),
  }),
  'rotate-wallet': (id) => ({
    given: wallet(id),
    fields: { id, secret: 'new', oldSecretUntil: THEN },
    written: has(`wallets WHERE id = '${id}' AND secret = 'new' AND version > 0`),
  }),
  'note-wallet-balance': (id) => ({
    given: account(id),
    fields: { accountId: id, balance: 7 },
    written: has(`accounts WHERE id = '${id}' AND wallet_balance = 7`),
  }),
  'open-transaction': (id) => ({
    fields: {
      id,
      playerId: id,
      walletId: id,
      type: 'debit',
      amount: 10,
      round: 'new',
      tableId: id,
      dueAt: THEN,
      attempts: 1,
    },
    written: has(`wallet_transactions WHERE id = '${id}' AND state = 'pending'`),
  }),
  'end-transaction': (id) => ({
    given: debit(id),
    fields: { id, playerId: id, state: 'done' },
    written: has(`wallet_transactions WHERE id = '${id}' AND state = 'done'`),
  }),
  'hasten-debt': (id) => ({
    given: `${debit(id)} UPDATE wallet_transactions SET due_at = '2999-01-01' WHERE id = '${id}';`,
    fields: { id, playerId: id },
    written: has(`wallet_transactions WHERE id = '${id}' AND due_at < '2999-01-01'`),
  }),
  'roll-back-debit': (id) => {
    const rollbackId = randomUUID();
    return {
      given: debit(id),
      fields: { id, playerId: id, rollbackId, error: 'late' },
      written: has(`wallet_transactions WHERE id = '${rollbackId}' AND debit_id = '${id}'`),
    };
  },
  'create-webhook': (id) => ({
    fields: { id, url: 'new', types: [], secret: 'new', from: 0, madeBy: null },
    written: has(`webhooks WHERE id = '${id}'`),
  }),
  'redirect-webhook': (id) => ({
    given: webhook(id),
    fields: { id, url: 'new', madeBy: null },
    written: has(`webhooks WHERE id = '${id}' AND url = 'new'`),
  }),
  'rotate-webhook': (id) => ({
    given: webhook(id),
    fields: { id, secret: 'new', oldSecretUntil: THEN },
    written: has(`webhooks WHERE id = '${id}' AND secret = 'new'`),
  }),
  'rewind-webhook': (id) => ({
    given: webhook(id),
    fields: { id, from: 0 },
    written: has(`webhooks WHERE id = '${id}' AND rewinds = 1`),
  }),
  'disable-webhook': (id) => ({
    given: webhook(id),
    fields: { id, error: 'gone' },
    written: has(`webhooks WHERE id = '${id}' AND last_error = 'gone'`),
  }),
  'delete-webhook': (id) => ({
    given: webhook(id),
    fields: { id },
    written: lacks(`webhooks WHERE id = '${id}'`),
  }),
  'settle-in': (id) => ({
    given: `INSERT INTO replicas (id, seen_at) VALUES ('${id}', now());`,
    fields: {},
    written: has(`replicas WHERE id = '${id}' AND stopped`),
  }),
  'begin-recovery': (id) => ({
    fields: { journalId: id, signingKeys: [id], lackedSeedKeys: [] },
    written: has(`signing_keys WHERE public_key = '${id}' AND retired_at IS NOT NULL`),
  }),
  'finish-recovery': () => ({
    given: 'UPDATE journal_head SET recovering = true;',
    fields: {},
    written: lacks('journal_head WHERE recovering'),
  }),
  log: (id) => ({
    fields: { id, action: 'player-renamed', subjectId: id, details: {} },
    written: has(`operator_log WHERE id = '${id}'`),
  }),
};
