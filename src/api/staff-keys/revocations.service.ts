import { Injectable } from '@nestjs/common';
import { OPERATOR_ID, type StaffCaller } from '../../core/identity/caller.js';
import { requireScope, type Scope } from '../../core/identity/scopes.js';
import { invalidRequest, notFound, Problem } from '../../core/problems/problem.js';
import type { StaffKey } from '../../store/database/generated/client.js';
import { CommandRunner, type Decision, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { NamedKeys } from '../access/named-keys.js';
import { OrphanedTokens } from './orphaned-tokens.js';
import { presentKey } from './present-key.js';
import type { BelongingsDto, RevokedKeyDto, RevokeKeyDto, StaffKeyDto } from './staff-keys.dto.js';
import { StaffKeysStore } from './staff-keys.store.js';

const NOTHING: BelongingsDto = { keys: 0, tokens: 0, launches: 0, webhooks: 0, wallets: 0 };

interface Revoked {
  key: StaffKeyDto;
  /** Left out if all was done before. */
  logEntryId?: string;
}

/** Revokes a staff key, and ends or hands over all that it made. */
@Injectable()
export class RevocationsService {
  constructor(
    private readonly store: StaffKeysStore,
    private readonly namedKeys: NamedKeys,
    private readonly commands: CommandRunner,
    private readonly orphans: OrphanedTokens,
  ) {}

  async revoke(
    request: CommandRequest<StaffCaller>,
    id: string,
    dto: RevokeKeyDto,
  ): Promise<Outcome<RevokedKeyDto>> {
    const { reply, replayed } = await this.commands.run({
      request,
      dto,
      decide: ({ now }) => this.decide(request.caller, id, dto.successor, now),
    });
    await this.orphans.endAll();
    // Counted by the commit: a count that the decision rested on could be kept stale by whoever holds the key.
    const counts = reply.logEntryId ? await this.store.counted(reply.logEntryId) : NOTHING;
    const [ended, handedOver] = dto.successor ? [NOTHING, counts] : [counts, NOTHING];
    return { reply: { ...reply.key, ended, handedOver }, replayed };
  }

  private async decide(
    caller: StaffCaller,
    id: string,
    successor: string | undefined,
    now: number,
  ): Promise<Decision<Revoked>> {
    const key = await this.store.find(id);
    if (!key) throw notFound('key');
    const family = await this.store.family(id);
    // After a handover, a key may answer for one that has more scopes than it has.
    for (const member of family)
      if (member.id === id || !member.revokedAt)
        for (const scope of member.scopes) requireScope(caller, scope as Scope);
    if (successor && key.belongings === 'ended')
      throw invalidRequest({ pointer: '/successor', detail: 'comes too late: what this key made has ended' });
    if (key.belongings) return replying(null, { key: presentKey(key) });
    // Otherwise whoever holds a leaked key could rotate it, and its revocation would then find nothing to end.
    if (successor && family.some((member) => member.id === caller.id))
      throw new Problem(
        'forbidden',
        'Neither a key nor one that it made can name its successor. Use another key, such as OPERATOR_KEY.',
      );
    if (successor) await this.checkSuccessor(caller, key, successor);

    const [before, after] = [
      presentKey(key),
      presentKey({ ...key, revokedAt: key.revokedAt ?? new Date(now) }),
    ];
    const operatorLog = logEntry('key-revoked', id, {
      details: { successor },
      findingsOf: id,
      before: { revokedAt: before.revokedAt },
      after: { revokedAt: after.revokedAt },
    });
    const successorId = successor === OPERATOR_ID ? undefined : successor;
    return replying(
      {
        conditions: [{ kind: 'staff-key-revocable', id, successorId }],
        writes: [{ kind: 'revoke-key', id, handsOver: successor !== undefined, successorId }, operatorLog],
      },
      { key: after, logEntryId: operatorLog.id },
    );
  }

  private async checkSuccessor(caller: StaffCaller, key: StaffKey, id: string): Promise<void> {
    const successor = await this.namedKeys.withId(id);
    if (id !== OPERATOR_ID && (id === key.id || !successor))
      throw invalidRequest({
        pointer: '/successor',
        detail: 'must be the id of another key that still works',
      });
    if (!caller.named) return;
    // Otherwise a leaked key could make a second one, and pass what that made out of reach of its own revocation.
    const staysInReach =
      !key.madeBy || (await this.store.family(key.madeBy)).some((member) => member.id === id);
    if (!successor || !staysInReach)
      throw new Problem(
        'forbidden',
        'Only OPERATOR_KEY may name that successor. Name one that descends from the key that made this one.',
      );
  }
}
