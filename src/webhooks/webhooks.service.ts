import { Injectable } from '@nestjs/common';
import { JOURNAL_TYPES } from '../audit/journal-entry.js';
import { requireScope, type StaffCaller } from '../commands/caller.js';
import { CommandRunner } from '../commands/command-runner.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { logEntry, type OperatorLogRow } from '../commands/operator-log.js';
import type { WebhookChange } from '../commands/webhook-change.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import type { Webhook } from '../database/generated/client.js';
import { isUuid, newId } from '../database/ids.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { JournalStore } from '../journal/journal.store.js';
import { invalidRequest, notFound, Problem } from '../problems/problem.js';
import { Courier, newSecret } from './courier.js';
import type {
  CreateWebhookDto,
  RewindDto,
  RotateSecretDto,
  WebhookDto,
  WebhookWithSecretDto,
} from './webhooks.dto.js';

const MAX_WEBHOOKS = 20;
const UNTRIED = { failures: 0, lastError: null, lastErrorAt: null, lastDeliveredAt: null, disabledAt: null };
const pager = Pager.byId<Webhook>('webhooks');
const iso = (time: Date | null): string | null => time?.toISOString() ?? null;

type Request = CommandRequest<StaffCaller>;

interface Plan<Reply> {
  webhook: WebhookChange;
  operatorLog: OperatorLogRow;
  reply: Reply;
}

function present(row: Webhook, size: number): WebhookDto {
  const { id, url, types, failures, lastError } = row;
  const next = Number(row.nextIndex);
  return {
    id,
    url,
    types,
    next,
    lag: Math.max(0, size - next),
    failures,
    lastError,
    lastErrorAt: iso(row.lastErrorAt),
    lastDeliveredAt: iso(row.lastDeliveredAt),
    disabledAt: iso(row.disabledAt),
    createdAt: row.createdAt.toISOString(),
  };
}

function checkFrom(from: number | undefined, size: number): void {
  if (from !== undefined && from > size)
    throw invalidRequest({ pointer: '/from', detail: `must be at most ${size}, where the journal ends` });
}

@Injectable()
export class WebhooksService {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
    private readonly journal: JournalStore,
    private readonly courier: Courier,
    private readonly settings: Settings,
  ) {}

  async create(request: Request, dto: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    // Whoever chooses the address reads the journal.
    requireScope(request.caller, 'read');
    const { url } = dto;
    const fault = await this.courier.faultOf(new URL(url));
    if (fault) throw invalidRequest({ pointer: '/url', detail: fault });
    const [id, secret] = [newId(), newSecret()];
    const types = JOURNAL_TYPES.filter((type) => dto.types?.includes(type) ?? true);

    return this.run(request, dto, async (at, size) => {
      checkFrom(dto.from, size);
      if ((await this.database.run((prisma) => prisma.webhook.count())) >= MAX_WEBHOOKS)
        throw new Problem('too-many-webhooks', `There may be ${MAX_WEBHOOKS} webhooks. Delete one first.`);
      const from = dto.from ?? size;
      const stored = this.settings.seedKeys.encrypt(secret, id);
      // The rest of a URL may hold a token, and the log can never be changed.
      const terms = { origin: new URL(url).origin, types, from };
      return {
        webhook: { id, does: 'create', url, types, secret: stored, from, maxWebhooks: MAX_WEBHOOKS },
        operatorLog: logEntry('webhook-created', id, { details: terms, after: terms }),
        reply: { id, url, types, next: from, lag: size - from, ...UNTRIED, createdAt: at, secret },
      };
    });
  }

  async list(query: PageQuery): Promise<Page<WebhookDto>> {
    const [before] = pager.after(query);
    const rows = await this.database.run((prisma) =>
      prisma.webhook.findMany({
        where: { id: { lt: before } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      }),
    );
    const { size } = await this.journal.head();
    return pager.page(query, rows, (row) => present(row, size));
  }

  rotate(request: Request, id: string, dto: RotateSecretDto): Promise<WebhookWithSecretDto> {
    const secret = newSecret();
    return this.run(request, dto, async (at, size) => {
      const oldSecretUntil = new Date(Date.parse(at) + dto.overlapSeconds * 1000).toISOString();
      return {
        webhook: { id, does: 'rotate', secret: this.settings.seedKeys.encrypt(secret, id), oldSecretUntil },
        operatorLog: logEntry('webhook-secret-rotated', id, { details: { oldSecretUntil } }),
        reply: { ...(await this.find(id, size)), secret },
      };
    });
  }

  rewind(request: Request, id: string, dto: RewindDto): Promise<WebhookDto> {
    return this.run(request, dto, async (_, size) => {
      const was = await this.find(id, size);
      checkFrom(dto.from, size);
      const next = dto.from ?? was.next;
      const after = { next, disabledAt: null };
      return {
        webhook: { id, does: 'rewind', from: dto.from },
        operatorLog: logEntry('webhook-rewound', id, {
          before: { next: was.next, disabledAt: was.disabledAt },
          after,
        }),
        reply: { ...was, ...after, lag: Math.max(0, size - next), failures: 0 },
      };
    });
  }

  delete(request: Request, id: string, dto?: ReasonDto): Promise<WebhookDto> {
    return this.run(request, dto, async (_, size) => {
      const was = await this.find(id, size);
      const before = { origin: new URL(was.url).origin, types: was.types, next: was.next };
      return {
        webhook: { id, does: 'delete' },
        operatorLog: logEntry('webhook-deleted', id, { before }),
        reply: was,
      };
    });
  }

  private async find(id: string, size: number): Promise<WebhookDto> {
    const row =
      isUuid(id) && (await this.database.run((prisma) => prisma.webhook.findUnique({ where: { id } })));
    if (!row) throw notFound('webhook');
    return present(row, size);
  }

  private run<Reply>(
    request: Request,
    dto: ReasonDto | undefined,
    plan: (at: string, journalSize: number) => Promise<Plan<Reply>>,
  ): Promise<Reply> {
    return this.commands.reply({
      request,
      dto,
      decide: async ({ now }) => {
        const at = new Date(now).toISOString();
        const { reply, ...change } = await plan(at, (await this.journal.head()).size);
        return { change: { at, ...change }, finish: () => reply };
      },
    });
  }
}
