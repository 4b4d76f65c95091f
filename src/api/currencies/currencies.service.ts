import { Injectable } from '@nestjs/common';
import { type Chips, NO_CURRENCY, PLAIN_CHIPS } from '../../core/books/chips.js';
import { invalidRequest, Problem } from '../../core/problems/problem.js';
import { writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import { type Page, Pager, type PageQuery } from '../http/paging.js';
import { CODE_PATTERN, type CreateCurrencyDto, type CurrencyDto } from './currencies.dto.js';
import { CurrenciesStore } from './currencies.store.js';

const pager = new Pager<CurrencyDto>(
  'currencies',
  `(\\d{1,14}):(${CODE_PATTERN})`,
  ({ createdAt, code }) => `${Date.parse(createdAt)}:${code}`,
);

/** A currency is never changed or removed, so no commit needs a condition on one. */
@Injectable()
export class CurrenciesService {
  constructor(
    private readonly store: CurrenciesStore,
    private readonly commands: CommandRunner,
  ) {}

  create(request: CommandRequest, dto: CreateCurrencyDto): Promise<Outcome<CurrencyDto>> {
    const currency = { code: dto.code, decimals: dto.decimals };
    return this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        const known = await this.store.find(currency.code);
        if (known)
          throw new Problem(
            'already-exists',
            `Currency ${known.code} exists, with ${known.decimals} decimals, and never changes.`,
          );
        const change = writing(
          { kind: 'create-currency', ...currency },
          logEntry('currency-created', currency.code, { details: currency, after: currency }),
        );
        return replying(change, { ...currency, createdAt: new Date(now).toISOString() });
      },
    });
  }

  async list(query: PageQuery): Promise<Page<CurrencyDto>> {
    const [time, code] = pager.after(query);
    const after = code ? { createdAt: new Date(Number(time)), code } : undefined;
    return pager.page(query, await this.store.newestFirst(after, query.limit + 1), (currency) => currency);
  }

  /** Every kind that an account can hold. */
  async allChips(): Promise<Chips[]> {
    const codes = (await this.store.newestFirst()).map(({ code }) => code as Chips);
    return [...PLAIN_CHIPS, ...codes.sort()];
  }

  /** Refuses a request whose `currency` is not registered, or is given to play chips. */
  async check({ currency, sandbox }: { currency?: string; sandbox?: boolean }): Promise<void> {
    if (currency === undefined) return;
    const refuse = (detail: string): never => {
      throw invalidRequest({ pointer: '/currency', detail });
    };
    if (sandbox) refuse('must be left out when sandbox is true, since play chips have no currency');
    if (currency !== NO_CURRENCY && !(await this.store.find(currency)))
      refuse(
        `is ${currency}, which is not registered. GET /v1/currencies lists those that are, and POST adds one`,
      );
  }
}
