import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { beatenText } from '../../core/analysis/exposure/method-text.js';
import type { Method } from '../../core/analysis/exposure/method.js';
import { Problem } from '../../core/problems/problem.js';
import { type Change, writing } from '../../store/writes/change.js';
import { CommandRunner, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { replying } from '../../store/writes/replying.js';
import type { TableSettings } from '../../store/writes/write.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import type { ReasonDto } from '../http/reason.dto.js';
import { defineTable } from './table.js';
import type { ChangeTableDto, CreateTableDto, TableDto } from './tables.dto.js';
import { TablesService } from './tables.service.js';
import { TablesStore } from './tables.store.js';

const settingsOf = ({ name, paused, live }: TableDto): TableSettings => ({ name, paused, live });

/** Creates, changes and retires tables. */
@Injectable()
export class TableChangesService {
  constructor(
    private readonly store: TablesStore,
    private readonly tables: TablesService,
    private readonly currencies: CurrenciesService,
    private readonly commands: CommandRunner,
  ) {}

  /** `wayToBeat` is null for terms that cannot be beaten, or that were not judged. */
  create(request: CommandRequest, dto: CreateTableDto, wayToBeat: Method | null): Promise<Outcome<TableDto>> {
    const table = { ...defineTable(dto), live: dto.live ?? true };
    return this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        await this.currencies.check(dto);
        if (await this.store.find(table.id))
          throw new Problem(
            'already-exists',
            `Table ${table.id} exists, and its rules never change. Pick another id.`,
          );
        if (wayToBeat)
          throw new Problem(
            'table-beatable',
            `${beatenText(wayToBeat)}. Its whole exposure may be many times that. Change the terms, or send "live": false for play chips only, or "live": true to take the risk.`,
            { winPerRound: wayToBeat.winPerRound },
          );
        const at = new Date(now).toISOString();
        const operatorLog = logEntry('table-created', table.id, { details: table, after: table });
        return replying(writing({ kind: 'create-table', table }, operatorLog), {
          ...table,
          createdAt: at,
          retiredAt: null,
          paused: false,
        });
      },
    });
  }

  change(request: CommandRequest, id: string, dto: ChangeTableDto): Promise<Outcome<TableDto>> {
    return this.commands.run({
      request,
      dto,
      decide: async () => {
        const table = await this.tables.get(id);
        if (table.retiredAt)
          throw new Problem('table-retired', `Table ${id} is retired, and cannot be changed.`);
        const before = settingsOf(table);
        const after = {
          name: dto.name ?? table.name,
          paused: dto.paused ?? table.paused,
          live: dto.live ?? table.live,
        };
        const bindsBets = after.paused !== before.paused || after.live !== before.live;
        const change: Change = {
          conditions: [{ kind: 'table-unchanged', id, ...before }],
          writes: [
            { kind: 'change-table', id, bindsBets, ...after },
            logEntry('table-changed', id, { before, after }),
          ],
        };
        return replying(isDeepStrictEqual(before, after) ? null : change, { ...table, ...after });
      },
    });
  }

  retire(request: CommandRequest, id: string, dto?: ReasonDto): Promise<Outcome<TableDto>> {
    return this.commands.run({
      request,
      dto,
      decide: async ({ now }) => {
        const table = await this.tables.get(id);
        if (table.retiredAt) return replying(null, table);
        const tournamentId = await this.store.openTournamentAt(id);
        if (tournamentId)
          throw new Problem(
            'tournament-under-way',
            `Tournament ${tournamentId} is played at this table. Cancel that, or wait for its end.`,
          );
        const [at, was] = [new Date(now).toISOString(), settingsOf(table)];
        const operatorLog = logEntry('table-retired', id, {
          before: { retiredAt: null },
          after: { retiredAt: at },
        });
        return replying(
          {
            conditions: [
              { kind: 'table-unchanged', id, ...was },
              { kind: 'no-open-tournament', tableId: id },
            ],
            writes: [{ kind: 'retire-table', id }, operatorLog],
          },
          { ...table, retiredAt: at },
        );
      },
    });
  }
}
