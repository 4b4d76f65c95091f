import { Injectable } from '@nestjs/common';
import { newCredential } from '../access/credentials.js';
import { requireScope, type Scope, type StaffCaller } from '../commands/caller.js';
import { CommandRunner } from '../commands/command-runner.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { logEntry } from '../commands/operator-log.js';
import { Database } from '../database/database.js';
import type { StaffKey } from '../database/generated/client.js';
import { isUuid, newId } from '../database/ids.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { requireFuture } from '../http/time.js';
import { notFound, Problem } from '../problems/problem.js';
import type { CreateKeyDto, NewStaffKeyDto, StaffKeyDto } from './keys.dto.js';

const pager = Pager.byId<StaffKey>('keys');
const iso = (time: Date | null): string | null => time?.toISOString() ?? null;

function present({ id, name, scopes, createdAt, expiresAt, revokedAt, lastUsedAt }: StaffKey): StaffKeyDto {
  return {
    id,
    name,
    scopes,
    createdAt: createdAt.toISOString(),
    expiresAt: iso(expiresAt),
    revokedAt: iso(revokedAt),
    lastUsedAt: iso(lastUsedAt),
  };
}

function expiryOf({ expiresAt: latest }: StaffCaller, asked: Date | undefined): string | null {
  if (asked && latest && asked > latest)
    throw new Problem(
      'forbidden',
      `A key cannot outlive the key that makes it, which expires at ${iso(latest)}.`,
    );
  return iso(asked ?? latest);
}

@Injectable()
export class KeysService {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
  ) {}

  create(request: CommandRequest<StaffCaller>, dto: CreateKeyDto): Promise<NewStaffKeyDto> {
    for (const scope of dto.scopes) requireScope(request.caller, scope);
    const terms = {
      name: dto.name,
      scopes: [...new Set(dto.scopes)],
      expiresAt: expiryOf(request.caller, dto.expiresAt),
    };
    const [id, { secret, hash }] = [newId(), newCredential('staffKey')];
    return this.commands.reply({
      request,
      dto,
      decide({ now }) {
        requireFuture('/expiresAt', dto.expiresAt, now);
        const at = new Date(now).toISOString();
        const operatorLog = logEntry('key-created', id, { details: terms, after: terms });
        return {
          change: { at, newKey: { id, hash, ...terms }, operatorLog },
          finish: () => ({ id, ...terms, key: secret, createdAt: at, revokedAt: null, lastUsedAt: null }),
        };
      },
    });
  }

  async list(query: PageQuery): Promise<Page<StaffKeyDto>> {
    const [before] = pager.after(query);
    const rows = await this.database.run((prisma) =>
      prisma.staffKey.findMany({
        where: { id: { lt: before } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    return pager.page(query, rows, present);
  }

  revoke(request: CommandRequest<StaffCaller>, id: string, dto?: ReasonDto): Promise<StaffKeyDto> {
    return this.commands.reply({
      request,
      dto,
      decide: async ({ now }) => {
        const key =
          isUuid(id) && (await this.database.run((prisma) => prisma.staffKey.findUnique({ where: { id } })));
        if (!key) throw notFound('key');
        for (const scope of key.scopes) requireScope(request.caller, scope as Scope);
        const at = new Date(now).toISOString();
        const operatorLog = logEntry('key-revoked', id, {
          before: { revokedAt: null },
          after: { revokedAt: at },
        });
        return {
          change: key.revokedAt ? null : { at, revokedKeyId: id, operatorLog },
          finish: () => present({ ...key, revokedAt: key.revokedAt ?? new Date(now) }),
        };
      },
    });
  }
}
