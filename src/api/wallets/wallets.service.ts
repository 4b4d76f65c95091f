import { Injectable } from '@nestjs/common';
import { makerOf, type StaffCaller } from '../../core/identity/caller.js';
import { invalidRequest, notFound, Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import type { Wallet } from '../../store/database/generated/client.js';
import { type Change, writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { type Page, type PageQuery, Pager } from '../http/paging.js';
import { isoOrNull } from '../http/time.js';
import { SLUG_PATTERN } from '../tables/tables.dto.js';
import { Courier } from '../outbound/courier.js';
import { originOf, type RotateSecretDto } from '../outbound/endpoint.dto.js';
import { newSecret } from '../outbound/signature.js';
import {
  type ChangeWalletDto,
  type CreateWalletDto,
  type WalletDto,
  walletSlug,
  type WalletWithSecretDto,
} from './wallets.dto.js';
import { WalletsStore } from './wallets.store.js';

const MAX_WALLETS = 1000;
const pager = new Pager<Wallet>(
  'wallets',
  `(\\d{1,14}):(${SLUG_PATTERN})`,
  ({ createdAt, id }) => `${createdAt.getTime()}:${id}`,
);

const present = ({ id, url, disabledAt, createdAt }: Wallet): WalletDto => ({
  id,
  url,
  disabledAt: isoOrNull(disabledAt),
  createdAt: createdAt.toISOString(),
});

/** Makes, reads and changes wallets. */
@Injectable()
export class WalletsService {
  constructor(
    private readonly store: WalletsStore,
    private readonly commands: CommandRunner,
    private readonly courier: Courier,
    private readonly settings: Settings,
  ) {}

  async create(
    request: CommandRequest<StaffCaller>,
    dto: CreateWalletDto,
  ): Promise<Outcome<WalletWithSecretDto>> {
    const { id, url } = dto;
    const [refusal, secret] = [await this.courier.refusalOf(url), newSecret()];
    return this.commands.run({
      request,
      dto,
      showsSecret: true,
      decide: async ({ now }) => {
        if (refusal) throw refusal;
        if (await this.store.find(id))
          throw new Problem('already-exists', `Wallet ${id} exists. Choose another id.`);
        if ((await this.store.count()) >= MAX_WALLETS)
          throw new Problem('too-many-wallets', `There may be ${MAX_WALLETS} wallets. Use one of those.`);
        const terms = { origin: originOf(url) };
        const change: Change = {
          conditions: [{ kind: 'wallets', most: MAX_WALLETS - 1 }],
          writes: [
            {
              kind: 'create-wallet',
              id,
              url,
              secret: this.settings.seedKeys.encrypt(secret, id),
              madeBy: makerOf(request.caller),
            },
            logEntry('wallet-created', id, { details: terms, after: terms }),
          ],
        };
        return replying(change, {
          id,
          url,
          disabledAt: null,
          createdAt: new Date(now).toISOString(),
          secret,
        });
      },
    });
  }

  async get(id: string): Promise<WalletDto> {
    const wallet = walletSlug.accepts(id) && (await this.store.find(id));
    if (!wallet) throw notFound('wallet');
    return present(wallet);
  }

  /** Refuses a new player's `walletId` that cannot be used. */
  async check({ walletId, sandbox }: { walletId?: string; sandbox?: boolean }): Promise<void> {
    if (walletId === undefined) return;
    const pointer = '/walletId';
    if (sandbox)
      throw invalidRequest({ pointer, detail: 'is for live players: a sandbox player has play chips' });
    if (!(await this.store.find(walletId)))
      throw invalidRequest({ pointer, detail: 'must be a wallet that POST /v1/wallets has made' });
  }

  countPending(walletId: string, playerId: string): Promise<number> {
    return this.store.countPending(walletId, playerId);
  }

  async list(query: PageQuery): Promise<Page<WalletDto>> {
    const [time, id] = pager.after(query);
    const after = id ? { createdAt: new Date(Number(time)), id } : undefined;
    return pager.page(query, await this.store.newestFirst(after, query.limit + 1), present);
  }

  async change(
    request: CommandRequest<StaffCaller>,
    id: string,
    dto: ChangeWalletDto,
  ): Promise<Outcome<WalletDto>> {
    const { url } = dto;
    const refusal = await this.courier.refusalOf(url);
    return this.commands.run({
      request,
      dto,
      decide: async () => {
        if (refusal) throw refusal;
        const was = await this.get(id);
        const change = writing(
          { kind: 'redirect-wallet', id, url, madeBy: makerOf(request.caller) },
          logEntry('wallet-changed', id, {
            before: { origin: originOf(was.url), disabledAt: was.disabledAt },
            after: { origin: originOf(url), disabledAt: null },
          }),
        );
        return replying(url === was.url && !was.disabledAt ? null : change, {
          ...was,
          url,
          disabledAt: null,
        });
      },
    });
  }

  rotate(request: CommandRequest, id: string, dto: RotateSecretDto): Promise<Outcome<WalletWithSecretDto>> {
    const secret = newSecret();
    return this.commands.run({
      request,
      dto,
      showsSecret: true,
      decide: async ({ now }) => {
        const wallet = await this.get(id);
        const oldSecretUntil = new Date(now + dto.overlapSeconds * 1000).toISOString();
        const change = writing(
          { kind: 'rotate-wallet', id, secret: this.settings.seedKeys.encrypt(secret, id), oldSecretUntil },
          logEntry('wallet-secret-rotated', id, { details: { oldSecretUntil } }),
        );
        return replying(change, { ...wallet, secret });
      },
    });
  }
}
