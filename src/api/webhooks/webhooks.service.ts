import { Injectable } from '@nestjs/common';
import { JOURNAL_TYPES } from '../../core/audit/journal-entry.js';
import { makerOf, type StaffCaller } from '../../core/identity/caller.js';
import { requireScope } from '../../core/identity/scopes.js';
import { invalidRequest, notFound, Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import type { Webhook } from '../../store/database/generated/client.js';
import { newId } from '../../store/database/ids.js';
import type { Change } from '../../store/writes/change.js';
import { type Command, CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { JournalStore } from '../journal/journal.store.js';
import { Courier } from '../outbound/courier.js';
import { originOf, type RotateSecretDto } from '../outbound/endpoint.dto.js';
import { newSecret } from '../outbound/signature.js';
import { presentWebhook } from './present-webhook.js';
import type {
  ChangeWebhookDto,
  CreateWebhookDto,
  RewindDto,
  RewoundWebhookDto,
  WebhookDto,
  WebhookWithSecretDto,
} from './webhooks.dto.js';
import { WebhooksStore } from './webhooks.store.js';

const MAX_WEBHOOKS = 20;
const STARTED = { failures: 0, failingSince: null, disabledAt: null };
const UNTRIED = { ...STARTED, lastError: null, lastErrorAt: null, lastDeliveredAt: null };
const pager = Pager.byId<Webhook>('webhooks');

type Request = CommandRequest<StaffCaller>;

/** One with only a reply changes nothing. */
interface Plan<Reply> extends Partial<Change> {
  reply: Reply;
}

function checkFrom(from: number | undefined, size: number): void {
  if (from !== undefined && from > size)
    throw invalidRequest({ pointer: '/from', detail: `must be at most ${size}, where the journal ends` });
}

@Injectable()
export class WebhooksService {
  constructor(
    private readonly store: WebhooksStore,
    private readonly commands: CommandRunner,
    private readonly journal: JournalStore,
    private readonly courier: Courier,
    private readonly settings: Settings,
  ) {}

  async create(request: Request, dto: CreateWebhookDto): Promise<Outcome<WebhookWithSecretDto>> {
    const { url } = dto;
    const refusal = await this.refusalOf(request, url);
    const [id, secret] = [newId(), newSecret()];
    const types = JOURNAL_TYPES.filter((type) => dto.types?.includes(type) ?? true);

    return this.run({ request, dto, showsSecret: true }, async (at, size) => {
      if (refusal) throw refusal;
      checkFrom(dto.from, size);
      if ((await this.store.count()) >= MAX_WEBHOOKS)
        throw new Problem('too-many-webhooks', `There may be ${MAX_WEBHOOKS} webhooks. Delete one first.`);
      const from = dto.from ?? size;
      const stored = this.settings.seedKeys.encrypt(secret, id);
      const terms = { origin: originOf(url), types, from };
      return {
        conditions: [{ kind: 'webhooks', most: MAX_WEBHOOKS - 1 }],
        writes: [
          { kind: 'create-webhook', id, url, types, secret: stored, from, madeBy: makerOf(request.caller) },
          logEntry('webhook-created', id, { details: terms, after: terms }),
        ],
        reply: { id, url, types, next: from, lag: size - from, ...UNTRIED, createdAt: at, secret },
      };
    });
  }

  async list(query: PageQuery): Promise<Page<WebhookDto>> {
    const [before] = pager.after(query);
    const rows = await this.store.newestFirst(before, query.limit + 1);
    const { size } = await this.journal.head();
    return pager.page(query, rows, (row) => presentWebhook(row, size));
  }

  async change(request: Request, id: string, dto: ChangeWebhookDto): Promise<Outcome<WebhookDto>> {
    const { url } = dto;
    const refusal = await this.refusalOf(request, url);
    return this.run({ request, dto }, async (_, size) => {
      if (refusal) throw refusal;
      const was = await this.find(id, size);
      if (url === was.url && !was.disabledAt) return { reply: was };
      return {
        writes: [
          { kind: 'redirect-webhook', id, url, madeBy: makerOf(request.caller) },
          logEntry('webhook-changed', id, {
            details: { next: was.next },
            before: { origin: originOf(was.url), disabledAt: was.disabledAt },
            after: { origin: originOf(url), disabledAt: null },
          }),
        ],
        reply: { ...was, ...STARTED, url },
      };
    });
  }

  rotate(request: Request, id: string, dto: RotateSecretDto): Promise<Outcome<WebhookWithSecretDto>> {
    const secret = newSecret();
    return this.run({ request, dto, showsSecret: true }, async (at, size) => {
      const oldSecretUntil = new Date(Date.parse(at) + dto.overlapSeconds * 1000).toISOString();
      return {
        writes: [
          { kind: 'rotate-webhook', id, secret: this.settings.seedKeys.encrypt(secret, id), oldSecretUntil },
          logEntry('webhook-secret-rotated', id, { details: { oldSecretUntil } }),
        ],
        reply: { ...(await this.find(id, size)), secret },
      };
    });
  }

  rewind(request: Request, id: string, dto: RewindDto): Promise<Outcome<RewoundWebhookDto>> {
    return this.run({ request, dto }, async (_, size) => {
      const was = await this.find(id, size);
      checkFrom(dto.from, size);
      const next = dto.from ?? was.next;
      const skipped = next > was.next ? { from: was.next, to: next } : null;
      return {
        // It must skip nothing before where the log says that the skip begins.
        conditions: [{ kind: 'webhook-reached', id, index: Math.min(dto.from ?? 0, was.next) }],
        writes: [
          { kind: 'rewind-webhook', id, from: dto.from },
          logEntry('webhook-rewound', id, {
            details: skipped ? { skipped } : {},
            before: { next: was.next, disabledAt: was.disabledAt },
            after: { next, disabledAt: null },
          }),
        ],
        reply: { ...was, ...STARTED, next, lag: Math.max(0, size - next), skipped },
      };
    });
  }

  delete(request: Request, id: string, dto?: ReasonDto): Promise<Outcome<WebhookDto>> {
    return this.run({ request, dto }, async (_, size) => {
      const was = await this.find(id, size);
      const before = { origin: originOf(was.url), types: was.types, next: was.next };
      return {
        writes: [{ kind: 'delete-webhook', id }, logEntry('webhook-deleted', id, { before })],
        reply: was,
      };
    });
  }

  private refusalOf({ caller }: Request, url: string): Promise<Problem | null> {
    // Whoever chooses the address reads the journal.
    requireScope(caller, 'read');
    return this.courier.refusalOf(url);
  }

  private async find(id: string, size: number): Promise<WebhookDto> {
    const row = await this.store.find(id);
    if (!row) throw notFound('webhook');
    return presentWebhook(row, size);
  }

  private run<Reply>(
    command: Pick<Command<Reply>, 'request' | 'dto' | 'showsSecret'>,
    plan: (at: string, journalSize: number) => Promise<Plan<Reply>>,
  ): Promise<Outcome<Reply>> {
    return this.commands.run({
      ...command,
      decide: async ({ now }) => {
        const at = new Date(now).toISOString();
        const { reply, conditions = [], writes } = await plan(at, (await this.journal.head()).size);
        return replying(writes ? { conditions, writes } : null, reply);
      },
    });
  }
}
