import { actingKeyOf, credentialOf, OPERATOR_ID } from '../../core/identity/caller.js';
import { lossLimitsOf } from '../../core/play/binding-limits.js';
import type { Change, Commit } from './change.js';
import type { Condition } from './condition.js';
import type { CommandRequest } from './idempotency.js';
import type { Snapshot } from './loader.js';
import type { Write } from './write.js';

/** Who asked for a change. Timers and sign-ups have no request. */
export interface Origin {
  request?: CommandRequest;
  /** Its `reason`, if it has one, goes into the operator log. */
  dto?: object;
}

function callersConditions(origin: Origin, { player }: Snapshot, key: Commit['key']): Condition[] {
  const { tokenHash, staffKeyHash } = credentialOf(origin.request?.caller);
  const conditions: Condition[] = [];
  if (tokenHash) conditions.push({ kind: 'token-works', hash: tokenHash });
  if (staffKeyHash) conditions.push({ kind: 'staff-key-works', hash: staffKeyHash });
  if (key) conditions.push({ kind: 'idempotency-key-unused', id: key.id });
  if (player)
    conditions.push({
      kind: 'player-unchanged',
      playerId: player.id,
      standingVersion: player.standingVersion,
    });
  const wallet = player?.account.wallet;
  if (wallet) conditions.push({ kind: 'wallet-unchanged', id: wallet.id, version: wallet.version });
  return conditions;
}

function withAuthor(write: Write, { request, dto }: Origin): Write {
  if (write.kind !== 'log') return write;
  const { reason } = (dto ?? {}) as { reason?: string };
  const { caller, requestId } = request ?? {};
  const entry = { actorId: caller?.id ?? OPERATOR_ID, requestId, reason, ...write };
  const key = actingKeyOf(caller);
  // Under the key's id, so that one filter finds all that a leaked key did.
  return key ? { ...entry, actorId: key.id, details: { ...write.details, actAs: caller?.id } } : entry;
}

/** Adds to a change what no command should have to remember. */
export function toCommit(change: Change, origin: Origin, snapshot: Snapshot, key: Commit['key']): Commit {
  const { now, player } = snapshot;
  const at = change.at ?? new Date(now).toISOString();
  return {
    at,
    decidedAt: now,
    // The caller's come first, so that a move that cannot be written takes the same time whatever it would have done.
    conditions: [...callersConditions(origin, snapshot, key), ...change.conditions],
    writes: change.writes.map((write) => withAuthor(write, origin)),
    funds: player
      ? { accountId: player.account.id, lossLimits: lossLimitsOf(player.standing, at) }
      : undefined,
    key,
  };
}
