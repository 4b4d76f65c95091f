import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { hashCredential } from '../access/credentials.js';
import { playerMeant } from '../access/own-player.js';
import { RateLimits } from '../access/rate-limits.js';
import type { Caller } from '../commands/caller.js';
import type { Change } from '../commands/change.js';
import { CommandRunner } from '../commands/command-runner.js';
import { logEntry } from '../commands/operator-log.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import type { Player } from '../database/generated/client.js';
import { isUuid, newId } from '../database/ids.js';
import { type Page, Pager } from '../http/paging.js';
import { notFound, Problem } from '../problems/problem.js';
import type { CreatePlayerDto, NewPlayerDto, PlayerDto, PlayersQuery, TokenDto } from './players.dto.js';

const SANDBOX_GRANT = 100_000;
const pager = Pager.byId<Player>('players');

function newToken(): string {
  return `bj_${randomBytes(32).toString('base64url')}`;
}

function present({ id, name, externalId, sandbox, balance, createdAt }: Player): PlayerDto {
  return { id, name, externalId, sandbox, balance: Number(balance), createdAt: createdAt.toISOString() };
}

@Injectable()
export class PlayersService {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandRunner,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
  ) {}

  /** `address` is where the request came from. */
  async create(caller: Caller | null, address: string, dto: CreatePlayerDto): Promise<NewPlayerDto> {
    const byOperator = caller?.role === 'operator';
    if (!byOperator) this.admitSignUp(caller, address, dto);
    const { name, externalId, sandbox = !byOperator } = dto;
    const [id, token] = [newId(), newToken()];
    const balance = sandbox ? SANDBOX_GRANT : 0;

    const { reply } = await this.commands.run({
      decide: async ({ now }) => {
        await this.refuseDuplicate(externalId);
        const at = new Date(now).toISOString();
        const change: Change = {
          at,
          newPlayer: { id, name, externalId, sandbox },
          newToken: { hash: hashCredential(token), playerId: id },
        };
        if (sandbox) change.entries = [{ playerId: id, type: 'grant', amount: SANDBOX_GRANT }];
        if (byOperator) change.operatorLog = logEntry('player-created', id, { name, externalId, sandbox });
        return {
          change,
          finish: () => ({
            id,
            name,
            externalId: externalId ?? null,
            sandbox,
            balance,
            createdAt: at,
            token,
          }),
        };
      },
    });
    return reply;
  }

  async get(caller: Caller, idOrMe: string): Promise<PlayerDto> {
    const id = playerMeant(caller, idOrMe);
    const player =
      isUuid(id) && (await this.database.run((prisma) => prisma.player.findUnique({ where: { id } })));
    if (!player) throw notFound('player');
    return present(player);
  }

  async list(query: PlayersQuery): Promise<Page<PlayerDto>> {
    const [before] = pager.after(query);
    const where = { externalId: query.externalId, id: { lt: before } };
    const rows = await this.database.run((prisma) =>
      prisma.player.findMany({ where, orderBy: { id: 'desc' }, take: query.limit + 1 }),
    );
    return pager.page(query, rows, present);
  }

  async withIds(ids: string[]): Promise<Map<string, Pick<Player, 'name' | 'sandbox'>>> {
    if (ids.length === 0) return new Map();
    const select = { id: true, name: true, sandbox: true };
    const players = await this.database.run((prisma) =>
      prisma.player.findMany({ where: { id: { in: [...new Set(ids)] } }, select }),
    );
    return new Map(players.map((player) => [player.id, player]));
  }

  async replaceToken(playerId: string): Promise<TokenDto> {
    const token = newToken();
    const { reply } = await this.commands.run({
      playerId,
      decide({ player, now }) {
        if (!player) throw notFound('player');
        const change: Change = {
          at: new Date(now).toISOString(),
          signedOutIds: [playerId],
          newToken: { hash: hashCredential(token), playerId },
          operatorLog: logEntry('token-replaced', playerId),
        };
        return { change, finish: () => ({ token }) };
      },
    });
    return reply;
  }

  private admitSignUp(
    caller: Caller | null,
    address: string,
    { externalId, sandbox }: CreatePlayerDto,
  ): void {
    if (!this.settings.openSignup) {
      throw new Problem(
        caller ? 'forbidden' : 'unauthorized',
        "Sign-up is closed here. Only the operator's key creates players.",
      );
    }
    if (externalId !== undefined || sandbox !== undefined) {
      throw new Problem('forbidden', 'Only the operator may set externalId or sandbox. Send just a name.');
    }
    this.limits.countSignUp(address);
  }

  private async refuseDuplicate(externalId: string | undefined): Promise<void> {
    if (
      externalId &&
      (await this.database.run((prisma) => prisma.player.findUnique({ where: { externalId } })))
    ) {
      throw new Problem(
        'already-exists',
        'A player has that externalId. GET /v1/players?externalId=… finds it.',
      );
    }
  }
}
