import { OPERATOR_ID } from '../../core/identity/caller.js';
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

/** The hash of the caller's token or named key. Either can end at any moment. */
export function credentialOf({ request }: Origin): { tokenHash?: string; staffKeyHash?: string } {
  const caller = request?.caller;
  if (caller?.role === 'player') return { tokenHash: caller.credentialHash };
  return caller?.named ? { staffKeyHash: caller.credentialHash } : {};
}

function callersConditions(origin: Origin, { player }: Snapshot, key: Commit['key']): Condition[] {
  const { tokenHash, staffKeyHash } = credentialOf(origin);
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
  return { actorId: request?.caller.id ?? OPERATOR_ID, requestId: request?.requestId, reason, ...write };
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
