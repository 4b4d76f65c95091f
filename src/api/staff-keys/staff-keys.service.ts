import { Injectable } from '@nestjs/common';
import { makerOf, OPERATOR_ID, type StaffCaller } from '../../core/identity/caller.js';
import { requireScope } from '../../core/identity/scopes.js';
import { Problem } from '../../core/problems/problem.js';
import type { StaffKey } from '../../store/database/generated/client.js';
import { newId } from '../../store/database/ids.js';
import { writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { newCredential } from '../access/credentials.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import { isoOrNull, requireFuture } from '../http/time.js';
import { presentKey } from './present-key.js';
import type { CreateKeyDto, CurrentKeyDto, NewStaffKeyDto, StaffKeyDto } from './staff-keys.dto.js';
import { StaffKeysStore } from './staff-keys.store.js';

const pager = Pager.byId<StaffKey>('keys');

function expiryOf({ expiresAt: latest }: StaffCaller, asked: Date | undefined): string | null {
  if (asked && latest && asked > latest)
    throw new Problem(
      'forbidden',
      `A key cannot outlive the key that makes it, which expires at ${latest.toISOString()}.`,
    );
  return isoOrNull(asked ?? latest);
}

/** Makes and lists staff keys. */
@Injectable()
export class StaffKeysService {
  constructor(
    private readonly store: StaffKeysStore,
    private readonly commands: CommandRunner,
  ) {}

  create(request: CommandRequest<StaffCaller>, dto: CreateKeyDto): Promise<Outcome<NewStaffKeyDto>> {
    for (const scope of dto.scopes) requireScope(request.caller, scope);
    const terms = {
      name: dto.name,
      scopes: [...new Set(dto.scopes)],
      expiresAt: expiryOf(request.caller, dto.expiresAt),
    };
    const [id, { secret, hash }] = [newId(), newCredential('staffKey')];
    return this.commands.run({
      request,
      dto,
      showsSecret: true,
      decide({ now }) {
        requireFuture('/expiresAt', dto.expiresAt, now);
        const at = new Date(now).toISOString();
        const operatorLog = logEntry('key-created', id, { details: terms, after: terms });
        return replying(
          writing({ kind: 'create-key', id, hash, ...terms, madeBy: makerOf(request.caller) }, operatorLog),
          { id, ...terms, key: secret, createdAt: at, revokedAt: null, lastUsedAt: null },
        );
      },
    });
  }

  async current({ id, scopes, expiresAt }: StaffCaller): Promise<CurrentKeyDto> {
    const name = (await this.store.find(id))?.name ?? (id === OPERATOR_ID ? 'Operator' : 'Auditor');
    return { id, name, scopes, expiresAt: isoOrNull(expiresAt) };
  }

  async list(query: PageQuery): Promise<Page<StaffKeyDto>> {
    const [before] = pager.after(query);
    return pager.page(query, await this.store.newestFirst(before, query.limit + 1), presentKey);
  }
}
